"""Makes one bounded pass over the new mail.

A mail's effect and the row that says it was handled are one transaction. Only then is the mail
deleted and the place in the mailbox moved on, so a crash neither loses nor repeats it.
"""

import logging
import time
from collections.abc import Callable
from dataclasses import astuple
from datetime import datetime, timedelta

from django.conf import settings
from django.db import InterfaceError, OperationalError, transaction
from django.db.models import F
from django.utils import timezone
from django.utils.crypto import salted_hmac

from accounts.mail.inbox.bounces import failure_in, returned_token
from accounts.mail.inbox.incoming import Incoming, parse
from accounts.mail.inbox.mailbox import LoginRefused, Mailbox, MailboxUnavailable, open_mailbox
from accounts.mail.inbox.sent import reply_address_in, sent_with_token, shown_to_arrive
from accounts.mail.refusals import note_failure, note_sign_of_life
from accounts.mail.server import note_refusal
from accounts.models import InboxState

logger = logging.getLogger(__name__)

# True if the mail was for the site and is done with.
TakeReply = Callable[[Incoming], bool]

_LEASE = timedelta(minutes=3)
_ROUND_SECONDS = 10
_RECENT = timedelta(days=3)
_SPAM_ROW = 2
_REST_AFTER_REFUSED_LOGIN = timedelta(minutes=10)  # Wrong passwords get an account locked.


def inbox_state() -> InboxState:
    """Returns how far the mailbox was read. A changed IMAP_URL resets all but `read_at`."""
    assert settings.INBOX
    values = ascii(astuple(settings.INBOX))
    mark = salted_hmac("inbox-settings", values, algorithm="sha256").hexdigest()
    known = InboxState.objects.filter(pk=1).first() or InboxState()
    fresh = InboxState(pk=1, settings_mark=mark, read_at=known.read_at)
    return known if known.settings_mark == mark else fresh


def read_inbox(take_reply: TakeReply) -> int:
    """Handles new bounces and replies, and returns how many mails it looked at."""
    if not settings.INBOX or not (state := claim()):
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
def claim() -> InboxState | None:
    InboxState.objects.select_for_update().get_or_create(pk=1)
    state, now = inbox_state(), timezone.now()
    if state.resting_until and state.resting_until > now:
        return None
    state.resting_until = now + _LEASE
    state.save()
    return state


def _read(mailbox: Mailbox, state: InboxState, take_reply: TakeReply) -> int:
    assert settings.INBOX
    since = (state.read_at or timezone.now()) - _RECENT
    looked_at = _read_folder(mailbox, state, since, take_reply)
    if (spam := mailbox.spam_folder()) and spam != settings.INBOX.folder:
        mark = {"pk": _SPAM_ROW, "settings_mark": state.settings_mark}
        place = InboxState.objects.filter(**mark).first() or InboxState(**mark)
        place.save()
        mailbox.open(spam)
        looked_at += _read_folder(mailbox, place, since, take_reply)
    return looked_at


def _read_folder(mailbox: Mailbox, place: InboxState, since: datetime, take: TakeReply) -> int:
    """Handles a folder's new mail. In one that was never read, it starts at `since`."""
    ends, looked_at, last = time.monotonic() + _ROUND_SECONDS, 0, place.last_number
    row = InboxState.objects.filter(pk=place.pk, settings_mark=place.settings_mark)
    if place.numbering != mailbox.numbering:
        last = mailbox.last_number_before(since)
        row.update(numbering=mailbox.numbering, last_number=last)
    for number in mailbox.numbers_after(last):
        if _handle(mailbox.fetch(number), number, take):
            mailbox.delete(number)
        row.update(last_number=number)
        looked_at += 1
        if time.monotonic() > ends:
            break
    return looked_at


def _handle(raw: bytes, number: int, take_reply: TakeReply) -> bool:
    try:
        mail = parse(raw)
        if sent := shown_to_arrive(mail):
            note_sign_of_life(sent.user)
        return _take_bounce(mail) or take_reply(mail)
    except (InterfaceError, OperationalError):
        raise
    except Exception:  # One bad mail must not stand in the way of the rest.
        logger.exception("Mail %s could not be handled, and stays in the mailbox", number)
        return False


@transaction.atomic
def _take_bounce(mail: Incoming) -> bool:
    """Records a bounce. Returns False for mail that may be a person's, which stays."""
    if not (sent := sent_with_token(returned_token(mail))):
        return False
    is_the_players = mail.sender == sent.address.lower() or reply_address_in(mail)
    if is_the_players and not mail.is_from_a_server:
        return False
    if not sent.bounced_at and (said := failure_in(mail)):
        note_failure(sent, said)
        note_refusal(sent.address, sent.first_tried_at, said)
    return mail.is_from_a_server
