"""Time that doesn't count against a clock: vacations, and outages of the site."""

from datetime import date, timedelta
from itertools import count, takewhile
from zoneinfo import ZoneInfo

from django.conf import settings
from django.db import models


class Vacation(models.Model):
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="vacations")
    starts = models.DateTimeField()
    ends = models.DateTimeField()
    time_zone = models.CharField(
        max_length=64, default="UTC", help_text="As it was booked, so that its days never move"
    )

    class Meta:
        constraints = [
            models.CheckConstraint(
                name="vacation_runs_forwards", condition=models.Q(ends__gt=models.F("starts"))
            )
        ]

    def __str__(self) -> str:
        return f"{self.starts:%Y-%m-%d} to {self.ends:%Y-%m-%d}"

    @property
    def days(self) -> list[date]:
        """The vacation's dates. A day has 23 or 25 hours when the clocks change."""
        first = self.starts.astimezone(ZoneInfo(self.time_zone))
        beginnings = (first + timedelta(days=day) for day in count())
        return [each.date() for each in takewhile(lambda at: at < self.ends, beginnings)]


class Heartbeat(models.Model):
    """One row: when the sweep last ran. A gap tells that the site was down."""

    at = models.DateTimeField()

    def __str__(self) -> str:
        return self.at.isoformat()
