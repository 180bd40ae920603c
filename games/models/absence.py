"""Time that doesn't count."""

from django.conf import settings
from django.db import models


class Vacation(models.Model):
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="vacations")
    starts = models.DateTimeField()
    ends = models.DateTimeField()

    class Meta:
        constraints = [
            models.CheckConstraint(
                name="vacation_runs_forwards", condition=models.Q(ends__gt=models.F("starts"))
            )
        ]

    def __str__(self) -> str:
        return f"{self.starts:%Y-%m-%d} to {self.ends:%Y-%m-%d}"


class Heartbeat(models.Model):
    """One row: when the sweep last ran. A gap tells that the site was down."""

    at = models.DateTimeField()

    def __str__(self) -> str:
        return self.at.isoformat()
