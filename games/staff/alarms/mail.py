"""Writes to staff at once, without the queue, which needs a worker and the database."""

import logging
from collections.abc import Sequence
from contextlib import closing

from django.conf import settings
from django.urls import reverse

from accounts.mail.compose import compose
from accounts.mail.sender import PutOff, Sender, ServerUnavailable, Unconfirmed
from accounts.models import User
from games.models import Alarm

logger = logging.getLogger(__name__)

_MOST_ERRORS_LISTED = 10


def staff_addresses() -> list[str]:
    staff = User.objects.filter(is_staff=True, is_active=True, emailaddress__verified=True)
    return sorted(set(staff.exclude(email="").values_list("email", flat=True)))


def mail_alarms(addresses: Sequence[str], alarms: Sequence[Alarm]) -> bool:
    """Says whether the mail server took the mail for anyone."""
    errors = [alarm for alarm in alarms if alarm.is_error]
    context = {
        "problems": [alarm for alarm in alarms if not alarm.is_error],
        "errors": errors[:_MOST_ERRORS_LISTED],
        "has_more": len(errors) > _MOST_ERRORS_LISTED,
        "version": settings.VERSION,
        "link": settings.SITE_URL + reverse("staff_status"),
        "button": "See the status",
    }
    subject, was_taken = f"{settings.SITE_NAME} needs attention", False
    for address in addresses:
        try:
            with closing(Sender()) as sender:
                sender.send(compose(address, subject, "alarm", context))
            was_taken = True
        except Unconfirmed:  # It has likely arrived, and so would every repeat.
            was_taken = True
        except (PutOff, ServerUnavailable) as error:
            logger.warning("Staff could not be emailed: %s", error)
    return was_taken
