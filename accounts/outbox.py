"""Claims, rechecks, sends and marks queued rows. Mail and every channel go out this way.

A row is marked only after it was taken, so a crash between the two sends it twice and never
loses it.
"""

import logging
import time
from collections.abc import Callable, Iterable
from datetime import datetime, timedelta
from typing import Generic, TypeVar

from django.db import InterfaceError, OperationalError
from django.db.models import QuerySet
from django.utils import timezone

from accounts.models import QueuedMail, SendStatus
from accounts.printable import short_error

Row = TypeVar("Row", bound=QueuedMail)
Payload = TypeVar("Payload")

# Longer than about eight SMTP exchanges of at most EMAIL_TIMEOUT each. The wait for the answer to
# the mail itself can be longer still, and renews the lease as it goes.
LEASE = timedelta(minutes=3)
FIRST_RETRY = timedelta(seconds=15)
LONGEST_RETRY = timedelta(minutes=10)
BATCH = 100
# A row that can't be worded waits this long, and this many tries, for its game to be mended.
_UNWRITABLE_FOR = timedelta(days=1)
_UNWRITABLE_TRIES = 10


class HeldBack(Exception):
    """Raised by a recheck that chooses a later time. It doesn't count as a try."""

    def __init__(self, until: datetime) -> None:
        self.until = until


class OutboxSender(Generic[Payload]):
    """One bounded pass over due rows. Use it outside any transaction: others must see claims."""

    _logger: logging.Logger
    _waits: tuple[type[Exception], ...]  # errors that are no failure
    _failures: tuple[type[Exception], ...]  # those of the other side

    def __init__(self, seconds: float) -> None:
        self.settled = 0
        self._ends = time.monotonic() + seconds

    def _send(self, payload: Payload, row: QueuedMail, /) -> SendStatus | None:
        """Sends the payload. Returning None leaves the row claimed, for a later `_attempt`."""
        raise NotImplementedError

    def _is_over(self) -> bool:
        return time.monotonic() > self._ends

    def _is_hopeless(self, row: QueuedMail, error: Exception) -> bool:
        if isinstance(error, InterfaceError | OperationalError):
            return False
        tried_for = timezone.now() - (row.first_tried_at or row.created_at)
        return row.attempts >= _UNWRITABLE_TRIES and tried_for >= _UNWRITABLE_FOR

    def _pause(self, row: QueuedMail, error: Exception) -> timedelta:
        return back_off(row.attempts)

    def _settle(self, row: QueuedMail, outcome: SendStatus) -> None:
        mark(row, outcome)

    def _work_through(
        self,
        rows: QuerySet[Row],
        batch: Iterable[tuple[int, int]],
        prepare: Callable[[Row], Payload | SendStatus],
    ) -> None:
        """Claims and sends each row. `batch` has their ids, and their attempts when listed."""
        for pk, attempts in batch:
            if self._is_over():
                return
            if row := _claim(rows, pk, attempts):
                self._attempt(row, prepare)

    def _attempt(self, row: Row, prepare: Callable[[Row], Payload | SendStatus]) -> None:
        try:
            prepared = prepare(row)
            outcome = prepared if isinstance(prepared, SendStatus) else self._send(prepared, row)
        except HeldBack as held:
            still_ours(row).update(
                due_at=held.until, attempts=0, first_tried_at=None, last_error=""
            )
            return
        except Exception as error:
            name = type(row).__name__
            if isinstance(error, self._failures):
                self._logger.warning("%s %s was not taken: %s", name, row.pk, error)
            elif not isinstance(error, self._waits):
                self._logger.exception("%s %s could not be written", name, row.pk)
            if not self._is_hopeless(row, error):
                due_at = timezone.now() + self._pause(row, error)
                still_ours(row).update(due_at=due_at, last_error=reason(error))
                return
            self._logger.error("%s %s was given up: %s", name, row.pk, error)
            outcome = SendStatus.FAILED
        if outcome is not None:
            self._settle(row, outcome)
            self.settled += 1


def _claim(rows: QuerySet[Row], pk: int, attempts: int) -> Row | None:
    """Takes the row for this worker alone. If the worker dies, the row falls due again."""
    now = timezone.now()
    first = {"first_tried_at": now} if attempts == 0 else {}
    unclaimed = rows.filter(pk=pk, attempts=attempts, due_at__lte=now)
    if not unclaimed.update(attempts=attempts + 1, due_at=now + LEASE, **first):
        return None
    return rows.filter(pk=pk).first()


def _stored(row: Row) -> QuerySet[Row]:
    return type(row)._default_manager.filter(pk=row.pk)


def still_ours(row: Row) -> QuerySet[Row]:
    return _stored(row).filter(attempts=row.attempts, due_at__isnull=False)


def mark(row: QueuedMail, outcome: SendStatus) -> None:
    _stored(row).update(due_at=None, outcome=outcome, settled_at=timezone.now())


def back_off(tries: int) -> timedelta:
    return min(FIRST_RETRY * (1 << min(tries - 1, 10)), LONGEST_RETRY)


def reason(error: Exception) -> str:
    return short_error(str(error)) or type(error).__name__
