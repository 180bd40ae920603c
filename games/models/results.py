"""What ended games add up to. All of it can be rebuilt from the games and their players."""

from django.conf import settings
from django.db import models
from django.db.models import Q

from games.models.game import Ending, Game, Outcome


class Result(models.Model):
    """How one game went for one person. It repeats what a search needs, to spare it a join."""

    game = models.ForeignKey(Game, models.PROTECT, related_name="results", db_index=False)
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, related_name="results", db_index=False
    )
    outcome = models.CharField(max_length=16, choices=Outcome)
    rating = models.FloatField(null=True, blank=True, help_text="After the game, if it was rated")
    rating_change = models.FloatField(null=True, blank=True)

    ended_at = models.DateTimeField()
    is_public = models.BooleanField()
    ending = models.CharField(max_length=16, choices=Ending)
    map_key = models.CharField(max_length=80, blank=True)
    seats = models.PositiveSmallIntegerField()
    has_bot = models.BooleanField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["game", "user"], name="one_result_a_game")]
        indexes = [
            # The fields after `game` let a search that finds little stay within the index.
            models.Index(
                fields=["user", "ended_at", "game", "outcome", "ending", "map_key", "seats"],
                name="result_by_user",
            ),
            models.Index(
                fields=["user", "ended_at", "game"],
                condition=Q(has_bot=True),
                name="result_of_bots",
            ),
            models.Index(
                fields=["user", "ended_at"], condition=Q(rating__isnull=False), name="result_rated"
            ),
        ]

    def __str__(self) -> str:
        return f"{self.user_id} {self.outcome} {self.game_id}"


class Career(models.Model):
    """One person's totals and rating."""

    user = models.OneToOneField(settings.AUTH_USER_MODEL, models.PROTECT, primary_key=True)
    won = models.PositiveIntegerField(default=0)
    lost = models.PositiveIntegerField(default=0)
    unfinished = models.PositiveIntegerField(default=0)

    rated_games = models.PositiveIntegerField(default=0)
    rated_wins = models.PositiveIntegerField(default=0)
    last_rated_at = models.DateTimeField(null=True, blank=True)
    mu = models.FloatField(null=True, blank=True, help_text="Estimated skill")
    sigma = models.FloatField(null=True, blank=True, help_text="How unsure that is")
    rating = models.FloatField(null=True, blank=True, help_text="As shown")

    class Meta:
        indexes = [
            models.Index(
                fields=["-rating", "user"], condition=Q(rating__isnull=False), name="career_ladder"
            )
        ]

    def __str__(self) -> str:
        return f"Career of {self.user_id}"

    @property
    def games(self) -> int:
        return self.won + self.lost + self.unfinished


class Rivalry(models.Model):
    """How often one person was placed above another. Games by invitation are counted apart."""

    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, related_name="+", db_index=False
    )
    opponent = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, related_name="+", db_index=False
    )
    is_public = models.BooleanField()
    games = models.PositiveIntegerField(default=0)
    ahead = models.PositiveIntegerField(default=0)
    behind = models.PositiveIntegerField(default=0)

    class Meta:
        verbose_name_plural = "rivalries"
        indexes = [models.Index(fields=["user", "-games"], name="rivalry_by_games")]
        constraints = [
            models.UniqueConstraint(fields=["user", "opponent", "is_public"], name="one_rivalry")
        ]

    def __str__(self) -> str:
        return f"{self.user_id} against {self.opponent_id}"
