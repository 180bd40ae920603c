"""A seat that someone had, or was asked to, and lost by another's deed."""

from django.conf import settings
from django.db import models
from django.utils import timezone

from games.models.game import Game


class LostSeat(models.Model):
    """With no Player row left, this is what tells them, and what keeps the unseated out."""

    class Why(models.TextChoices):
        UNSEATED = "unseated", "The host has freed your seat, so you are no longer in this game."
        STARTED = "started", "The host started the game before you came, so it is full."
        HANDED_OVER = (
            "handed_over",
            "A stand-in had your seat, and the other players have handed it to someone new.",
        )

    game = models.ForeignKey(Game, models.PROTECT, related_name="lost_seats", db_index=False)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="lost_seats")
    why = models.CharField(max_length=16, choices=Why)
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["game", "user"], name="seat_lost_once")]

    def __str__(self) -> str:
        return f"{self.user_id} {self.why} in {self.game_id}"
