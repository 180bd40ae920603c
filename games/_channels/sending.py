"""Sending what is due by one channel."""

import logging
from collections.abc import Iterator
from datetime import timedelta

from django.utils import timezone

from accounts._courier import BATCH, Courier, reason, still_ours
from accounts.mail.queue import NotYet
from accounts.models import Outcome, QueuedMail
from games._channels import health
from games._channels.base import Channel, Failure, Message, Retry
from games._channels.fan_out import fan_out_new
from games._channels.messages import prepare
from games.models import Delivery

_ROUND_SECONDS = 10


def send_due(channel: Channel) -> int:
    """Sends a bounded batch, and says how many deliveries were settled."""
    fan_out_new()
    channel.gather()
    return _Round(channel).run()


class _Round(Courier[Message]):
    _logger = logging.getLogger(__name__)
    _waits = (NotYet,)
    _failures = (Failure,)

    def __init__(self, channel: Channel) -> None:
        super().__init__(_ROUND_SECONDS)
        self._channel = channel
        self._failed: set[int] = set()  # targets, in this round

    def run(self) -> int:
        rows = Delivery.objects.select_related("target", "notice__user")
        self._work_through(rows, self._due(), lambda row: prepare(row, self._channel))
        return self.settled

    def _due(self) -> Iterator[tuple[int, int]]:
        """Targets that work go first, so that those that hang hold up nobody else's news."""
        now = timezone.now()
        due = Delivery.objects.filter(channel=self._channel.name, due_at__lte=now)
        ready = due.exclude(target__resting_until__gt=now).order_by("target__failures", "pk")
        listed = ready.values_list("pk", "attempts", "target")[:BATCH]
        for pk, attempts, target in listed:
            if target not in self._failed:
                yield pk, attempts

    def _send(self, parcel: Message, row: QueuedMail) -> Outcome:
        assert isinstance(row, Delivery)
        try:
            self._channel.send(row.target, parcel)
        except Failure as failure:
            self._failed.add(row.target_id)
            health.note_failure(self._channel, row.target, failure)
            if isinstance(failure, Retry):
                raise
            still_ours(row).update(last_error=reason(failure))
            return Outcome.REFUSED
        health.note_success(row.target)
        return Outcome.SENT

    def _pause(self, row: QueuedMail, error: Exception) -> timedelta:
        # The target's rest is the wait. Its deliveries then go in their order.
        return timedelta(0) if isinstance(error, Retry) else super()._pause(row, error)
