"""A bot's review of an ended game or an uploaded record. It names seats, and no player."""

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.utils import timezone

from games.models.game import Game
from games.models.uploads import UploadedRecord


class Stage(models.TextChoices):
    ASKED = "asked"
    WORKING = "working"
    DONE = "done"
    HELD = "held", "Repeats a running game"
    FAILED = "failed"


class Review(models.Model):
    game = models.OneToOneField(Game, models.CASCADE, null=True, blank=True, related_name="+")
    record = models.OneToOneField(
        UploadedRecord, models.CASCADE, null=True, blank=True, related_name="+"
    )
    asked_by = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="reviews"
    )
    asked_at = models.DateTimeField(default=timezone.now)
    stage = models.CharField(max_length=16, choices=Stage, default=Stage.ASKED)
    due_at = models.DateTimeField(null=True, blank=True, help_text="Of its next slice")
    tries = models.PositiveSmallIntegerField(default=0, help_text="Of that slice")
    seconds = models.FloatField(default=0, help_text="Of CPU time, so far")
    error = models.CharField(max_length=200, blank=True)
    steps = models.PositiveIntegerField(default=0, help_text="Of the record, judged so far")
    turns = models.JSONField(default=list, blank=True, help_text="What was found in those")
    edition = models.CharField(max_length=16, blank=True, default="", help_text="Of its bot")

    class Meta:
        indexes = [
            models.Index(fields=["due_at"], condition=Q(due_at__isnull=False), name="review_due")
        ]
        constraints = [
            models.CheckConstraint(
                name="unfinished_review_is_due",
                condition=Q(due_at__isnull=False) | ~Q(stage__in=["asked", "working"]),
            )
        ]

    def __str__(self) -> str:
        return f"Review of {self.game_id or self.record_id}"
