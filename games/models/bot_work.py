"""What reviews and trials share: bots do both a slice at a time (games/store/slices.py)."""

from typing import ClassVar

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.utils import timezone


class Stage(models.TextChoices):
    ASKED = "asked"
    WORKING = "working"
    DONE = "done"
    HELD = "held", "Repeats a running game"
    FAILED = "failed"


class BotWork(models.Model):
    asked_by = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="%(class)ss"
    )
    asked_at = models.DateTimeField(default=timezone.now)
    stage = models.CharField(max_length=16, choices=Stage, default=Stage.ASKED)
    due_at = models.DateTimeField(null=True, blank=True, help_text="Of its next slice")
    tries = models.PositiveSmallIntegerField(default=0, help_text="Of that slice")
    seconds = models.FloatField(default=0, help_text="Of CPU time, so far")
    error = models.CharField(max_length=200, blank=True)

    class Meta:
        abstract = True
        indexes = [
            models.Index(fields=["due_at"], condition=Q(due_at__isnull=False), name="%(class)s_due")
        ]
        constraints: ClassVar[list[models.BaseConstraint]] = [
            models.CheckConstraint(
                name="unfinished_%(class)s_is_due",
                condition=Q(due_at__isnull=False) | ~Q(stage__in=["asked", "working"]),
            )
        ]
