"""One bounded pass over the new mail.

A mail's effect and the row that says it was handled are one transaction. Only then is the mail
deleted and the place in the mailbox moved on, so a crash neither loses nor repeats it.
"""

import logging
import time
from collections.abc import Callable
from dataclasses import astuple
from datetime import timedelta

from django.conf import settings
from django.db import InterfaceError, OperationalError, transaction
from django.db.models import F
from django.utils import timezone
from django.utils.crypto import salted_hmac

from accounts.mail._inbox.bounces import refusal_of, returned_token
from accounts.mail._inbox.incoming import Incoming, parse
from accounts.mail._inbox.mailbox import LoginRefused, Mailbox, MailboxUnavailable, open_mailbox
from accounts.mail._inbox.sent import sent_with_token
from accounts.mail._refusals import weigh_refusal
from accounts.models import InboxState, SentMail

logger = logging.getLogger(__name__)

# True if the mail was for the site and is done with.
TakeReply = Callable[[Incoming], bool]

_LEASE = timedelta(minutes=3)
_ROUND_SECONDS = 10
_REST_AFTER_REFUSED_LOGIN = timedelta(minutes=10)  # Wrong passwords get an account locked.


def inbox_state() -> InboxState:
    """Blank once IMAP_URL has changed, so that a mended one is tried at once."""
    assert settings.INBOX
    values = ascii(astuple(settings.INBOX))
    mark = salted_hmac("inbox-settings", values, algorithm="sha256").hexdigest()
    known = InboxState.objects.filter(pk=1, settings_mark=mark).first()
    return known or InboxState(pk=1, settings_mark=mark)


def read_inbox(take_reply: TakeReply) -> int:
    """Says how many mails it looked at."""
    if not settings.INBOX or not (state := _claim()):
        return 0
    row = InboxState.objects.filter(pk=1, settings_mark=state.settings_mark)
    rest = timedelta(0)
    try:
        with open_mailbox() as mailbox:
            looked_at = _read(mailbox, state, take_reply)
        row.update(read_at=timezone.now(), failures=0, last_error="")
        return looked_at
    except MailboxUnavailable as error:
        logger.warning("The mailbox of IMAP_URL can't be read: %s", error)
        row.update(failures=F("failures") + 1, last_error=str(error))
        if isinstance(error, LoginRefused) and state.failures >= 2:
            rest = _REST_AFTER_REFUSED_LOGIN
        return 0
    finally:
        row.update(resting_until=timezone.now() + rest)


@transaction.atomic
def _claim() -> InboxState | None:
    InboxState.objects.select_for_update().get_or_create(pk=1)
    state, now = inbox_state(), timezone.now()
    if state.resting_until and state.resting_until > now:
        return None
    state.resting_until = now + _LEASE
    state.save()
    return state


def _read(mailbox: Mailbox, state: InboxState, take_reply: TakeReply) -> int:
    ends, looked_at = time.monotonic() + _ROUND_SECONDS, 0
    last = state.last_number if state.numbering == mailbox.numbering else 0
    for number in mailbox.numbers_after(last):
        if _handle(mailbox.fetch(number), number, take_reply):
            mailbox.delete(number)
        InboxState.objects.filter(pk=1, settings_mark=state.settings_mark).update(
            numbering=mailbox.numbering, last_number=number
        )
        looked_at += 1
        if time.monotonic() > ends:
            break
    return looked_at


def _handle(raw: bytes, number: int, take_reply: TakeReply) -> bool:
    try:
        mail = parse(raw)
        return (mail.is_from_a_server and _take_bounce(mail)) or take_reply(mail)
    except (InterfaceError, OperationalError):
        raise
    except Exception:  # One bad mail must not stand in the way of the rest.
        logger.exception("Mail %s could not be handled, and stays in the mailbox", number)
        return False


@transaction.atomic
def _take_bounce(mail: Incoming) -> bool:
    if not (sent := sent_with_token(returned_token(mail))):
        return False
    if not (refused := refusal_of(mail, sent.address)):
        return True
    if SentMail.objects.filter(pk=sent.pk, bounced_at=None).update(bounced_at=timezone.now()):
        reason = "".join(filter(str.isprintable, refused.reason))[:200]
        logger.warning("A mail to user %s bounced: %s", sent.user_id, reason)
        weigh_refusal(sent, sent.address, reason, says_dead=refused.says_dead)
    return True
