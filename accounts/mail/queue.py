"""Sends queued mail by way of `accounts.outbox`. A mail sent twice keeps one Message-ID."""

import logging
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from datetime import timedelta
from types import TracebackType
from typing import Self, TypeVar

from django.db import InterfaceError, OperationalError
from django.db.models import QuerySet
from django.utils import timezone

from accounts.mail import refusals, server
from accounts.mail.compose import Mail
from accounts.mail.inbox.sent import remember, with_token
from accounts.mail.refusals import with_marked_links
from accounts.mail.sender import (
    PutOff,
    Refused,
    Sender,
    ServerUnavailable,
    SiteRefused,
    Unconfirmed,
)
from accounts.models import AccountMail, QueuedMail, SendStatus
from accounts.outbox import (
    BATCH,
    FIRST_RETRY,
    LEASE,
    LONGEST_RETRY,
    OutboxSender,
    mark,
    reason,
    still_ours,
)

logger = logging.getLogger(__name__)

Row = TypeVar("Row", bound=QueuedMail)

# As long as mail servers keep trying. Only for a mail that a working server keeps putting off.
GIVE_UP_AFTER = timedelta(days=5)
# A refusal "for good" may be a sending limit, and those last a day.
_REFUSED_FOR = timedelta(days=1)
# Knocking at a server that is down costs nothing. Wrong passwords get an account locked.
_LONGEST_REST_WHILE_DOWN = timedelta(minutes=1)
_UNCONFIRMED_TRIES = 3  # each may have left a copy
_ROUND_SECONDS = 10


class NotYet(Exception):
    """Raised by a recheck that will know more in a moment."""


class Round(OutboxSender[Mail]):
    """One bounded pass over due mail. Use it outside any transaction: others must see claims."""

    _logger = logger
    _waits = (NotYet,)
    _failures = (ServerUnavailable, PutOff)

    def __init__(self) -> None:
        super().__init__(_ROUND_SECONDS)
        self._sender = Sender(while_waiting=self._renew_lease)
        self._sending: QueuedMail | None = None
        self._server_is_down = False

    def __enter__(self) -> Self:
        return self

    def __exit__(
        self, kind: type | None, error: BaseException | None, trace: TracebackType | None
    ) -> None:
        self._sender.close()

    def deliver(self, rows: QuerySet[Row], prepare: Callable[[Row], Mail | SendStatus]) -> None:
        """Sends the due rows. `prepare` gives each one's mail, or the reason for sending none."""
        due = rows.filter(due_at__lte=timezone.now()).order_by("due_at", "pk")
        if self._is_over() or not (batch := list(due.values_list("pk", "attempts")[:BATCH])):
            return
        with server.turn_at_server() as may_send:
            if may_send:
                self._work_through(rows, batch, prepare)

    def _is_over(self) -> bool:
        return self._server_is_down or super()._is_over()

    def _is_hopeless(self, row: QueuedMail, error: Exception) -> bool:
        match error:
            case Unconfirmed():
                return row.attempts >= _UNCONFIRMED_TRIES and row.last_error == reason(error)
            case ServerUnavailable():
                return False
            case PutOff() | NotYet():
                # Counted in tries, so that days in which the site was down are left out.
                return row.attempts >= GIVE_UP_AFTER / LONGEST_RETRY
        return super()._is_hopeless(row, error)

    def _pause(self, row: QueuedMail, error: Exception) -> timedelta:
        pause = super()._pause(row, error)
        return max(pause, _refused_alone_for(row)) if isinstance(error, Refused) else pause

    def _settle(self, row: QueuedMail, outcome: SendStatus) -> None:
        settle(row, outcome)

    def _send(self, mail: Mail, row: QueuedMail) -> SendStatus:
        self._sending = row
        mail = _stamped(mail, row)
        if sent := remember(mail, getattr(row, "user", None)):
            mail = with_marked_links(with_token(mail, sent), sent.user)
        try:
            self._sender.send(mail)
        except ServerUnavailable as error:
            self._server_is_down = True
            longest = LONGEST_RETRY if isinstance(error, SiteRefused) else _LONGEST_REST_WHILE_DOWN
            server.note_failure(reason(error), FIRST_RETRY, longest)
            raise
        except Refused as error:
            server.note_answer(took_mail=False)
            server.note_refusal(mail.address, row.first_tried_at or row.created_at, reason(error))
            if sent:
                refusals.note_failure(sent, reason(error))
            if _refused_alone_for(row) >= _REFUSED_FOR:
                return SendStatus.REFUSED
            raise
        except PutOff:
            server.note_answer(took_mail=False)
            raise
        server.note_answer(took_mail=True)
        if sent:
            refusals.note_taken(sent)
        return SendStatus.SENT

    def _renew_lease(self) -> None:
        assert self._sending
        with suppress(InterfaceError, OperationalError):  # Hanging up would make a copy for sure.
            still_ours(self._sending).update(due_at=timezone.now() + LEASE)


def _refused_alone_for(row: QueuedMail) -> timedelta:
    """Returns how long the mail has been refused, or zero if no other was taken either."""
    first = row.first_tried_at or row.created_at
    is_alone = server.took_mail_since(server.server_state(), first)
    return timezone.now() - first if is_alone else timedelta(0)


def _stamped(mail: Mail, row: QueuedMail) -> Mail:
    """Adds a time to the Message-ID: row numbers recur after a restore, and repeats get dropped."""
    if not (name := mail.headers.get("Message-ID")):
        return mail
    stamp = f"{row.first_tried_at or row.created_at:%Y%m%d%H%M%S%f}"
    return replace(mail, headers={**mail.headers, "Message-ID": f"<{stamp}.{name.lstrip('<')}"})


def settle(row: QueuedMail, outcome: SendStatus) -> None:
    if isinstance(row, AccountMail):
        row.delete()
    else:
        mark(row, outcome)
