"""Reports how each channel is doing, for staff, monitors and `doctor`."""

from dataclasses import dataclass
from datetime import timedelta

from django.db.models import Count, Max, Min, Q
from django.db.models.functions import Coalesce
from django.utils import timezone

from accounts.models import MailTopic
from games.models import Delivery, Target
from games.notices.channel import Channel
from games.notices.registry import CHANNELS

_LATE_AFTER = timedelta(minutes=10)
# One player's dead address is no alarm, and nor is a minute's outage.
_MANY_OWNERS = 5
_MANY_FAILURES = 3


@dataclass(frozen=True)
class ChannelStatus:
    channel: Channel
    targets: int
    failing: int
    backlog: int
    is_late: bool  # Its job isn't running.
    is_down: bool  # It fails for many, and has worked for nobody since.
    last_error: str

    @property
    def problems(self) -> list[str]:
        name = self.channel.name
        return [name] * self.is_late + [f"{name}_failing"] * self.is_down


def channel_statuses() -> list[ChannelStatus]:
    return [status_of(channel) for channel in CHANNELS]


def status_of(channel: Channel) -> ChannelStatus:
    now = timezone.now()
    live = Target.objects.filter(channel=channel.name, switched_off_at=None)
    targets = live.aggregate(
        count=Count("pk"), failing=Count("pk", Q(failures__gt=0)), worked_at=Max("last_sent_at")
    )
    lately = live.filter(failures__gte=_MANY_FAILURES, resting_until__gt=now - timedelta(days=1))
    if targets["worked_at"]:
        lately = lately.filter(failing_since__gte=targets["worked_at"])
    owners = lately.aggregate(count=Count(Coalesce("user", "added_by"), distinct=True))["count"]
    due = Delivery.objects.filter(channel=channel.name, due_at__lte=now)
    queue = due.aggregate(
        count=Count("pk", ~Q(notice__topic=MailTopic.MESSAGE)),  # anyone can read it
        oldest=Min("due_at", filter=~Q(target__resting_until__gt=now - _LATE_AFTER)),
    )
    errors = live.exclude(last_error="").order_by("-resting_until")
    return ChannelStatus(
        channel,
        targets=targets["count"],
        failing=targets["failing"],
        backlog=queue["count"],
        is_late=bool(queue["oldest"] and now - queue["oldest"] > _LATE_AFTER),
        is_down=owners >= _MANY_OWNERS,
        last_error=errors.values_list("last_error", flat=True).first() or "",
    )
