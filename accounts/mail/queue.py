"""Claim, recheck, send, mark.

A row is marked only after the server has taken its mail, so a crash between the two sends it
twice (under one Message-ID) and never loses it.
"""

import logging
import time
from collections.abc import Callable
from datetime import timedelta
from types import TracebackType
from typing import Self, TypeVar

from django.db.models import QuerySet
from django.utils import timezone

from accounts.mail.compose import Mail
from accounts.mail.sender import AddressRefused, PutOff, Sender, ServerUnavailable
from accounts.models import AccountMail, Outcome, QueuedMail, User

logger = logging.getLogger(__name__)

Row = TypeVar("Row", bound=QueuedMail)

# Longer than the slowest send: about eight SMTP exchanges of at most EMAIL_TIMEOUT each.
LEASE = timedelta(minutes=3)
FIRST_RETRY = timedelta(seconds=15)
LONGEST_RETRY = timedelta(minutes=10)
# As long as mail servers keep trying. Only for a mail that a working server keeps putting off.
GIVE_UP_AFTER = timedelta(days=5)
_BATCH = 100
_ROUND_SECONDS = 10


class NotYet(Exception):
    """Raised by a recheck that will know more in a moment."""


class Round:
    """One bounded pass over due mail. Use it outside any transaction: others must see claims."""

    def __init__(self) -> None:
        self.settled = 0
        self._sender = Sender()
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
        for pk, attempts in list(due.values_list("pk", "attempts")[:_BATCH]):
            if self._server_is_down or time.monotonic() > self._ends:
                return
            if row := _claim(rows, pk, attempts):
                self._attempt(row, prepare)

    def _attempt(self, row: Row, prepare: Callable[[Row], Mail | Outcome]) -> None:
        try:
            prepared = prepare(row)
            outcome = self._send(prepared, row) if isinstance(prepared, Mail) else prepared
        except NotYet as error:
            _retry_later(row, error)
        except (ServerUnavailable, PutOff) as error:
            self._server_is_down = isinstance(error, ServerUnavailable)
            logger.warning("%s %s will be retried: %s", type(row).__name__, row.pk, error)
            _retry_later(row, error)
        except Exception as error:
            logger.exception("%s %s could not be written", type(row).__name__, row.pk)
            _retry_later(row, error)
        else:
            settle(row, outcome)
            self.settled += 1

    def _send(self, mail: Mail, row: QueuedMail) -> Outcome:
        try:
            self._sender.send(mail)
        except AddressRefused as error:
            logger.warning("%s %s was refused for good: %s", type(row).__name__, row.pk, error)
            User.objects.filter(email=mail.address).update(refused_email=mail.address)
            return Outcome.REFUSED
        except PutOff as error:
            # Counted in tries, so that days in which the site was down are left out.
            if row.attempts < GIVE_UP_AFTER / LONGEST_RETRY:
                raise
            logger.error("%s %s was given up: %s", type(row).__name__, row.pk, error)
            return Outcome.FAILED
        return Outcome.SENT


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


def _retry_later(row: QueuedMail, error: Exception) -> None:
    wait = min(FIRST_RETRY * 2 ** min(row.attempts - 1, 10), LONGEST_RETRY)
    reason = "".join(filter(str.isprintable, str(error)))[:200] or type(error).__name__
    still_ours = _stored(row).filter(attempts=row.attempts, due_at__isnull=False)
    still_ours.update(due_at=timezone.now() + wait, last_error=reason)


def settle(row: QueuedMail, outcome: Outcome) -> None:
    if isinstance(row, AccountMail):
        row.delete()
    else:
        _stored(row).update(due_at=None, outcome=outcome, settled_at=timezone.now())
