"""Sends the deliveries that are due on one channel."""

import logging
import time
from collections.abc import Iterator
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from datetime import timedelta
from functools import partial

from django.utils import timezone

from accounts.mail.queue import NotYet
from accounts.models import QueuedMail, SendStatus
from accounts.outbox import BATCH, OutboxSender, reason, still_ours
from games.models import Delivery
from games.notices import target_health
from games.notices.channel import Channel, Failure, Retry, ShortText
from games.notices.fan_out import fan_out_new
from games.notices.short_text import prepare

_ROUND_SECONDS = 60
_CALLS_AT_ONCE = 32
_POLL_SECONDS = 1


def send_due(channel: Channel) -> int:
    """Sends for a bounded time, and says how many deliveries were settled."""
    return Round(channel).run()


class Round(OutboxSender[ShortText]):
    """One pass over due deliveries. Calls run in threads, one to a target, with no database."""

    _logger = logging.getLogger(__name__)
    _waits = (NotYet,)
    _failures = (Failure,)

    def __init__(self, channel: Channel) -> None:
        super().__init__(_ROUND_SECONDS)
        self._channel = channel
        self._threads = ThreadPoolExecutor(_CALLS_AT_ONCE, channel.name)
        self._calls: dict[Future[None], Delivery] = {}
        self._next_poll = 0.0

    def run(self) -> int:
        rows = Delivery.objects.select_related("target__user", "target__added_by", "notice__user")
        with self._threads:
            while True:
                self._queue_new()
                self._work_through(rows, self._due(), lambda row: prepare(row, self._channel))
                if not self._calls:
                    return self.settled
                for call in wait(self._calls, _POLL_SECONDS, FIRST_COMPLETED).done:
                    self._attempt(self._calls.pop(call), partial(self._outcome, call))

    def _queue_new(self) -> None:
        if time.monotonic() >= self._next_poll:
            self._next_poll = time.monotonic() + _POLL_SECONDS
            fan_out_new()
            self._channel.queue_posts()

    def _due(self) -> Iterator[tuple[int, int]]:
        """Yields due deliveries. Failing targets go last, and get at most half of the threads."""
        now = timezone.now()
        due = Delivery.objects.filter(channel=self._channel.name, due_at__lte=now)
        if not due.exists():  # as in most seconds, and far cheaper than what follows
            return
        ready = due.exclude(target__resting_until__gt=now).exclude(target__in=self._busy())
        listed = ready.order_by("target__failures", "pk")
        columns = ("pk", "attempts", "target", "target__failures")
        for pk, attempts, target, failures in listed.values_list(*columns)[:BATCH]:
            if len(self._calls) >= (_CALLS_AT_ONCE // 2 if failures else _CALLS_AT_ONCE):
                return
            if target not in self._busy():
                yield pk, attempts

    def _busy(self) -> set[int]:
        return {row.target_id for row in self._calls.values()}

    def _send(self, message: ShortText, row: QueuedMail) -> None:
        assert isinstance(row, Delivery)
        self._calls[self._threads.submit(self._channel.prepare_send(row.target, message))] = row

    def _outcome(self, call: Future[None], row: Delivery) -> SendStatus:
        try:
            call.result()
        except Failure as failure:
            target_health.note_failure(self._channel, row.target, failure)
            if isinstance(failure, Retry):
                raise
            still_ours(row).update(last_error=reason(failure))
            return SendStatus.REFUSED
        target_health.note_success(row.target)
        return SendStatus.SENT

    def _pause(self, row: QueuedMail, error: Exception) -> timedelta:
        # The target's rest is the wait. Its deliveries then go in their order.
        return timedelta(0) if isinstance(error, Retry) else super()._pause(row, error)
