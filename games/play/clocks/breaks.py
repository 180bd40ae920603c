"""Clock arithmetic that skips the time spent asleep or on vacation."""

import heapq
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime, time, timedelta
from itertools import count
from zoneinfo import ZoneInfo

Span = tuple[datetime, datetime]

_NEVER = datetime.max.replace(tzinfo=UTC)


@dataclass(frozen=True)
class Breaks:
    zone: ZoneInfo
    sleep_from: int = 0
    sleep_hours: int = 0
    vacations: Sequence[Span] = ()

    def after(self, start: datetime, duration: timedelta) -> datetime:
        """Gives the moment at which a clock started at `start` will have run for `duration`."""
        if duration <= timedelta(0):
            return start
        for begins, ends in self._running(start):
            if duration <= ends - begins:
                break
            duration -= ends - begins
        return begins + duration

    def counted(self, start: datetime, end: datetime) -> timedelta:
        """Gives how long a clock runs between these two moments."""
        total = timedelta(0)
        for begins, ends in self._running(start):
            if begins >= end:
                break
            total += min(ends, end) - begins
        return total

    def _running(self, start: datetime) -> Iterator[Span]:
        start = start.astimezone(UTC)
        for begins, ends in heapq.merge(self._nights(start), sorted(self.vacations)):
            if begins > start:
                yield start, begins
            start = max(start, ends)
        yield start, _NEVER

    def _nights(self, start: datetime) -> Iterator[Span]:
        if not self.sleep_hours:
            return
        today = start.astimezone(self.zone).date()
        for days in count(-1):
            # Added on the wall clock, so one wakes at the same hour after the clocks change.
            bedtime = datetime.combine(today + timedelta(days), time(self.sleep_from), self.zone)
            waking = bedtime + timedelta(hours=self.sleep_hours)
            yield bedtime.astimezone(UTC), waking.astimezone(UTC)
