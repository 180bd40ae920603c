"""Trials: many games between bots on one map with one set of rules."""

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.utils import timezone

from games.models.maps import Edition
from games.models.uploads import Stage


class Trial(models.Model):
    edition = models.ForeignKey(
        Edition, models.CASCADE, null=True, blank=True, related_name="trials"
    )
    built_in_map = models.CharField(max_length=80, blank=True, help_text="Without an edition")
    rolls = models.PositiveSmallIntegerField(help_text="In a turn")
    seats = models.PositiveSmallIntegerField()
    design = models.CharField(max_length=64, help_text="A digest of the map and the rules")
    asked_by = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="trials"
    )
    asked_at = models.DateTimeField(default=timezone.now)
    stage = models.CharField(max_length=16, choices=Stage, default=Stage.ASKED)
    due_at = models.DateTimeField(null=True, blank=True, help_text="Of its next slice")
    tries = models.PositiveSmallIntegerField(default=0, help_text="Of that slice")
    seconds = models.FloatField(default=0, help_text="Of CPU time, so far")
    error = models.CharField(max_length=200, blank=True)
    games = models.PositiveIntegerField(default=0, help_text="Played so far")
    counts = models.JSONField(default=dict, blank=True, help_text="What happened in those")
    bookmark = models.JSONField(default=dict, blank=True, help_text="The game under way")

    class Meta:
        indexes = [
            models.Index(fields=["due_at"], condition=Q(due_at__isnull=False), name="trial_due")
        ]
        constraints = [
            models.UniqueConstraint(fields=["design", "seats", "edition"], name="one_trial"),
            models.UniqueConstraint(
                fields=["design", "seats"], condition=Q(edition=None), name="one_built_in_trial"
            ),
        ]

    def __str__(self) -> str:
        return f"Trial {self.pk}"
