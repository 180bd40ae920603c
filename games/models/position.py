"""The islands and pieces of a game's latest position."""

from django.db import models
from django.db.models import Q

from games.models.game import Game


class Island(models.Model):
    game = models.ForeignKey(Game, models.PROTECT, related_name="islands", db_index=False)
    key = models.CharField(max_length=80, help_text="Its id on the map")
    # Pieces have no seat of their own, so two players can't hold one island.
    holder = models.PositiveSmallIntegerField(null=True, blank=True, help_text="A seat")
    conquered = models.BooleanField(default=False, help_text="In the turn under way")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["game", "key"], name="island_once_a_game"),
            models.CheckConstraint(name="island_holder", condition=Q(holder__lte=3)),
        ]

    def __str__(self) -> str:
        return self.key


class Piece(models.Model):
    """Pieces of one kind and level on one island."""

    class Kind(models.TextChoices):
        CASTLE = "castle"
        VILLAGE = "village"
        CITY = "city"
        DEFENSE = "defense"
        BOAT = "boat"
        ARMY = "army"

    island = models.ForeignKey(Island, models.PROTECT, related_name="pieces", db_index=False)
    kind = models.CharField(max_length=8, choices=Kind)
    level = models.PositiveSmallIntegerField(default=0)
    count = models.PositiveIntegerField(default=1)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["island", "kind", "level"], name="one_row_a_kind"),
            models.UniqueConstraint(
                fields=["island"], condition=Q(kind__in=["village", "city"]), name="one_base"
            ),
            models.CheckConstraint(
                name="piece_level_and_count",
                condition=Q(kind="army", level__lte=2, count__gte=1)
                | Q(kind="boat", level=0, count__gte=1)
                | Q(kind__in=["castle", "village", "city", "defense"], level=0, count=1),
            ),
        ]

    def __str__(self) -> str:
        return f"{self.count} {self.kind}"
