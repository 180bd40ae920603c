"""How the queue of reviews stands."""

from datetime import datetime, timedelta
from typing import NamedTuple

from django.db.models import Count, Min
from django.utils import timezone

from games.models import Review
from games.models._reviews import Stage

_LATE_AFTER = timedelta(minutes=30)


class Queue(NamedTuple):
    waiting: int
    longest_due: datetime | None
    failed: list[Review]  # the latest

    @property
    def is_late(self) -> bool:
        return bool(self.longest_due and timezone.now() - self.longest_due > _LATE_AFTER)


def review_queue() -> Queue:
    waiting = Review.objects.exclude(due_at=None).aggregate(count=Count("pk"), due=Min("due_at"))
    failed = Review.objects.filter(stage=Stage.FAILED).defer("turns").order_by("-asked_at")
    return Queue(waiting["count"], waiting["due"], list(failed[:5]))
