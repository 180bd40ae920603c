"""Claim, recheck, send, mark.

A row is marked only after the server has taken its mail, so a crash between the two sends it
twice (under one Message-ID) and never loses it.
"""

import logging
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from datetime import timedelta
from types import TracebackType
from typing import Self, TypeVar

from django.db import InterfaceError, OperationalError
from django.db.models import QuerySet
from django.utils import timezone

from accounts.mail import _server
from accounts.mail._refusals import weigh_refusal
from accounts.mail.compose import Mail
from accounts.mail.sender import (
    AddressRefused,
    PutOff,
    Sender,
    ServerUnavailable,
    _SiteRefused,
    _TurnedDown,
    _Unconfirmed,
)
from accounts.models import AccountMail, Outcome, QueuedMail

logger = logging.getLogger(__name__)

Row = TypeVar("Row", bound=QueuedMail)

# Longer than about eight SMTP exchanges of at most EMAIL_TIMEOUT each. The wait for the answer to
# the mail itself can be longer still, and renews the lease as it goes.
LEASE = timedelta(minutes=3)
FIRST_RETRY = timedelta(seconds=15)
LONGEST_RETRY = timedelta(minutes=10)
# As long as mail servers keep trying. Only for a mail that a working server keeps putting off.
GIVE_UP_AFTER = timedelta(days=5)
# Knocking at a server that is down costs nothing. Wrong passwords get an account locked.
_LONGEST_REST_WHILE_DOWN = timedelta(minutes=1)
# A mail that can't be written waits this long, and this many tries, for its game to be mended.
_UNWRITABLE_FOR = timedelta(days=1)
_UNWRITABLE_TRIES = 10
_UNCONFIRMED_TRIES = 3  # each may have left a copy
_BATCH = 100
_ROUND_SECONDS = 10


class NotYet(Exception):
    """Raised by a recheck that will know more in a moment."""


class Round:
    """One bounded pass over due mail. Use it outside any transaction: others must see claims."""

    def __init__(self) -> None:
        self.settled = 0
        self._sender = Sender(while_waiting=self._renew_lease)
        self._sending: QueuedMail | None = None
        self._server_is_down = False
        self._ends = time.monotonic() + _ROUND_SECONDS

    def __enter__(self) -> Self:
        return self

    def __exit__(
        self, kind: type | None, error: BaseException | None, trace: TracebackType | None
    ) -> None:
        self._sender.close()

    def deliver(self, rows: QuerySet[Row], prepare: Callable[[Row], Mail | Outcome]) -> None:
        """`prepare` rechecks a claimed row: it gives the mail, or the reason for sending none."""
        due = rows.filter(due_at__lte=timezone.now()).order_by("due_at", "pk")
        if self._is_over() or not (batch := list(due.values_list("pk", "attempts")[:_BATCH])):
            return
        with _server.turn_at_server() as may_send:
            for pk, attempts in batch:
                if not may_send or self._is_over():
                    return
                if row := _claim(rows, pk, attempts):
                    self._attempt(row, prepare)

    def _is_over(self) -> bool:
        return self._server_is_down or time.monotonic() > self._ends

    def _attempt(self, row: Row, prepare: Callable[[Row], Mail | Outcome]) -> None:
        try:
            prepared = prepare(row)
            outcome = self._send(prepared, row) if isinstance(prepared, Mail) else prepared
        except Exception as error:
            if not isinstance(error, NotYet | ServerUnavailable | PutOff):
                logger.exception("%s %s could not be written", type(row).__name__, row.pk)
            elif not isinstance(error, NotYet):
                logger.warning("%s %s was not taken: %s", type(row).__name__, row.pk, error)
            if not _is_hopeless(row, error):
                _retry_later(row, error)
                return
            logger.error("%s %s was given up: %s", type(row).__name__, row.pk, error)
            outcome = Outcome.FAILED
        settle(row, outcome)
        self.settled += 1

    def _send(self, mail: Mail, row: QueuedMail) -> Outcome:
        self._sending = row
        try:
            self._sender.send(_stamped(mail, row))
        except ServerUnavailable as error:
            self._server_is_down = True
            longest = LONGEST_RETRY if isinstance(error, _SiteRefused) else _LONGEST_REST_WHILE_DOWN
            _server.note_failure(_reason(error), FIRST_RETRY, longest)
            raise
        except (AddressRefused, PutOff) as error:
            _server.note_answer(took_mail=False)
            says_dead = isinstance(error, AddressRefused)
            is_final = says_dead or isinstance(error, _TurnedDown)
            if is_final and weigh_refusal(row, mail.address, _reason(error), says_dead=says_dead):
                logger.warning("%s %s was refused for good: %s", type(row).__name__, row.pk, error)
                return Outcome.REFUSED
            raise PutOff(error) from error
        _server.note_answer(took_mail=True)
        return Outcome.SENT

    def _renew_lease(self) -> None:
        assert self._sending
        with suppress(InterfaceError, OperationalError):  # Hanging up would make a copy for sure.
            _still_ours(self._sending).update(due_at=timezone.now() + LEASE)


def _stamped(mail: Mail, row: QueuedMail) -> Mail:
    """Row numbers come round again after a restore, and mailboxes drop a Message-ID they know."""
    if not (name := mail.headers.get("Message-ID")):
        return mail
    stamp = f"{row.first_tried_at or row.created_at:%Y%m%d%H%M%S%f}"
    return replace(mail, headers={**mail.headers, "Message-ID": f"<{stamp}.{name.lstrip('<')}"})


def _is_hopeless(row: QueuedMail, error: Exception) -> bool:
    match error:
        case _Unconfirmed():
            return row.attempts >= _UNCONFIRMED_TRIES and row.last_error == _reason(error)
        case ServerUnavailable() | InterfaceError() | OperationalError():
            return False
        case PutOff() | NotYet():
            # Counted in tries, so that days in which the site was down are left out.
            return row.attempts >= GIVE_UP_AFTER / LONGEST_RETRY
    tried_for = timezone.now() - (row.first_tried_at or row.created_at)
    return row.attempts >= _UNWRITABLE_TRIES and tried_for >= _UNWRITABLE_FOR


def _claim(rows: QuerySet[Row], pk: int, attempts: int) -> Row | None:
    """Of two workers, one changes the row. If that one dies, the row falls due again."""
    now = timezone.now()
    first = {"first_tried_at": now} if attempts == 0 else {}
    unclaimed = rows.filter(pk=pk, attempts=attempts, due_at__lte=now)
    if not unclaimed.update(attempts=attempts + 1, due_at=now + LEASE, **first):
        return None
    return rows.filter(pk=pk).first()


def _stored(row: Row) -> QuerySet[Row]:
    return type(row)._default_manager.filter(pk=row.pk)


def _still_ours(row: Row) -> QuerySet[Row]:
    return _stored(row).filter(attempts=row.attempts, due_at__isnull=False)


def _reason(error: Exception) -> str:
    return "".join(filter(str.isprintable, str(error)))[:200] or type(error).__name__


def _retry_later(row: QueuedMail, error: Exception) -> None:
    wait = min(FIRST_RETRY * 2 ** min(row.attempts - 1, 10), LONGEST_RETRY)
    _still_ours(row).update(due_at=timezone.now() + wait, last_error=_reason(error))


def settle(row: QueuedMail, outcome: Outcome) -> None:
    if isinstance(row, AccountMail):
        row.delete()
    else:
        _stored(row).update(due_at=None, outcome=outcome, settled_at=timezone.now())
