"""Trials: many games between bots on one map with one set of rules."""

from django.db import models
from django.db.models import Q

from games.models.bot_work import BotWork
from games.models.maps import Edition


class Trial(BotWork):
    edition = models.ForeignKey(
        Edition, models.CASCADE, null=True, blank=True, related_name="trials"
    )
    built_in_map = models.CharField(max_length=80, blank=True, help_text="Without an edition")
    rolls = models.PositiveSmallIntegerField(help_text="In a turn")
    seats = models.PositiveSmallIntegerField()
    design = models.CharField(max_length=64, help_text="A digest of the map and the rules")
    games = models.PositiveIntegerField(default=0, help_text="Played so far")
    counts = models.JSONField(default=dict, blank=True, help_text="What happened in those")
    bookmark = models.JSONField(default=dict, blank=True, help_text="The game under way")

    class Meta(BotWork.Meta):
        constraints = [
            *BotWork.Meta.constraints,
            models.UniqueConstraint(fields=["design", "seats", "edition"], name="one_trial"),
            models.UniqueConstraint(
                fields=["design", "seats"], condition=Q(edition=None), name="one_built_in_trial"
            ),
        ]

    def __str__(self) -> str:
        return f"Trial {self.pk}"
