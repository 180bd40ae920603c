"""Users' editions, and the unchanging copies of maps that they and games point to."""

from functools import cached_property

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone

from games.engine.board import Board
from games.engine.board_format import read_board
from games.engine.rules import Rules, new_games_rules


class MapCopy(models.Model):
    """A map as some game began with it. It never changes, so games on one map share a row."""

    digest = models.CharField(primary_key=True, max_length=64, help_text="SHA-256 of `data`")
    name = models.CharField(max_length=80)
    data = models.JSONField()

    def __str__(self) -> str:
        return self.name


class Edition(models.Model):
    """A named map with its house rules. A game takes both as they are, and never looks back."""

    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="editions")
    copy = models.ForeignKey(MapCopy, models.PROTECT, related_name="+")
    house_rules = models.JSONField(default=dict, blank=True)
    share_key = models.CharField(max_length=32, blank=True, help_text="Empty while it has no link")
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        indexes = [models.Index(fields=["share_key"], name="edition_by_link")]

    def __str__(self) -> str:
        return str(self.copy)

    def get_absolute_url(self) -> str:
        return reverse("edition", args=[self.pk])

    @cached_property
    def board(self) -> Board:
        return read_board(self.copy.data)

    @property
    def rules(self) -> Rules:
        return new_games_rules(self.house_rules)

    @property
    def name(self) -> str:
        return self.board.name
