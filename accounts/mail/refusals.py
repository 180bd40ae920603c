"""Stops mail to an address that keeps failing, and resumes it at a sign of life.

A refusal's words are never weighed: servers also say "user unknown" of a full mailbox.
A sign of life is a reply, or a mailed link or code that the player uses.
"""

import logging
import re
from dataclasses import replace
from datetime import date, timedelta
from typing import Any

from allauth.account.models import EmailAddress
from django.conf import settings
from django.core import signing
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils import timezone

from accounts.credentials import reachable_again
from accounts.mail.compose import Mail
from accounts.models import SentMail, User
from accounts.printable import short_error

logger = logging.getLogger(__name__)

DAYS_TO_STOP = 3
TRIED_AGAIN_AFTER = timedelta(days=7)
FAILURE_FIELDS = ["mail_failing_since", "mail_failure", "refused_email", "mail_retry_at"]
_MEANWHILE = timedelta(days=1)
_LINK = re.compile(r"https?://\S+")  # A spam filter may quote one of ours, which signs in.
_MARK = "mailed"  # in a link's query, and then in the session
_SALT = "mailed-link"


@transaction.atomic
def note_failure(sent: SentMail, said: str) -> None:
    if not (user := _owner(sent).select_for_update(no_key=True).first()):
        return
    now = timezone.now()
    user.mail_failing_since = user.mail_failing_since or now
    user.mail_failure = short_error(_LINK.sub("…", said))
    logger.warning("A mail to user %s bounced: %s", user.pk, user.mail_failure)
    if not sent.bounced_at or sent.bounced_at < user.mail_failing_since:
        SentMail.objects.filter(pk=sent.pk).update(bounced_at=now)
    if user.mail_is_refused or _days_of_failure(user) >= DAYS_TO_STOP:
        user.refused_email, user.mail_retry_at = user.email, now + TRIED_AGAIN_AFTER
    user.save(update_fields=FAILURE_FIELDS)


def note_taken(sent: SentMail) -> None:
    """Undoes this mail's own earlier refusal. It may yet bounce, so it is no sign of life."""
    now, user, row = timezone.now(), sent.user, SentMail.objects.filter(pk=sent.pk)
    row.update(taken_at=now, **({"bounced_at": None} if sent.bounced_at else {}))
    if user.mail_is_refused:
        _owner(sent).update(mail_retry_at=now + TRIED_AGAIN_AFTER)
    elif sent.bounced_at and user.mail_failing_since and not _failures(user).exists():
        _owner(sent).update(mail_failing_since=None, mail_failure="")


def _owner(sent: SentMail) -> QuerySet[User]:
    return User.objects.filter(pk=sent.user_id, email=sent.address)


def _failures(user: User) -> QuerySet[SentMail]:
    return user.sent_mail.filter(address=user.email, bounced_at__gte=user.mail_failing_since)


def _days_of_failure(user: User) -> int:
    """Counts the days with failures afresh, since a mail that seemed to go may bounce later."""
    others = SentMail.objects.filter(bounced_at=None).exclude(user=user)
    sent_on: set[date] = set()
    failed_on: set[date] = set()
    for sent_at, failed_at in _failures(user).values_list("first_tried_at", "bounced_at"):
        assert failed_at
        meanwhile = failed_at - _MEANWHILE, failed_at + _MEANWHILE
        if failed_at.date() in failed_on or others.filter(taken_at__range=meanwhile).exists():
            sent_on.add(sent_at.date())
            failed_on.add(failed_at.date())
    return min(len(sent_on), len(failed_on))


def note_sign_of_life(user: User) -> None:
    if not user.mail_is_failing:
        return
    with transaction.atomic():
        user.refused_email = user.mail_failure = ""
        user.mail_failing_since = user.mail_retry_at = None
        user.save(update_fields=FAILURE_FIELDS)
        reachable_again.send(User, user=user)


def with_marked_links(mail: Mail, user: User) -> Mail:
    """Marks the links in mail to a failing address, since push and chat carry the same ones."""
    if not user.mail_is_failing:
        return mail
    mark = f"{_MARK}={signing.Signer(salt=_SALT, sep='.').sign(str(user.pk))}"
    link = re.compile(rf"{re.escape(settings.SITE_URL)}/[^\s\"<>#]*")

    def marked(body: str, joint: str) -> str:
        return link.sub(lambda found: found[0] + (joint if "?" in found[0] else "?") + mark, body)

    return replace(mail, text=marked(mail.text, "&"), html=marked(mail.html, "&amp;"))


def notice_marked_link(request: HttpRequest) -> None:
    """Notes a marked link. Scanners open links too, so it counts once its owner signs in."""
    if _MARK not in request.GET:
        return
    try:
        request.session[_MARK] = signing.Signer(salt=_SALT, sep=".").unsign(request.GET[_MARK])
    except signing.BadSignature:
        return
    if isinstance(request.user, User):
        on_signed_in(request, request.user)


def on_signed_in(request: HttpRequest, user: User, **_: Any) -> None:
    if request.session.pop(_MARK, None) == str(user.pk):
        note_sign_of_life(user)


def on_proved(user: User | None, method: str = "code", **_: Any) -> None:
    """Notes a sign of life after a sign-in code or a reset link."""
    if user and method == "code":
        note_sign_of_life(user)


def on_address_confirmed(email_address: EmailAddress, **_: Any) -> None:
    note_sign_of_life(email_address.user)
