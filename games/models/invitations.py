"""Invitations, their mail to people with no account, and the addresses that want none."""

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext_lazy

from accounts.models import QueuedMail
from games.models.game import Game


class Invitation(models.Model):
    """An invitation to a game.

    By name, or by `address`. In the second case the table must never learn the `invitee`.
    """

    game = models.ForeignKey(Game, models.PROTECT, related_name="invitations", db_index=False)
    inviter = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    invitee = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, null=True, blank=True, related_name="invitations"
    )
    address = models.EmailField(blank=True, default="", db_index=True)
    key = models.CharField(max_length=32, blank=True, default="", help_text="Of its mail's link")
    created_at = models.DateTimeField(default=timezone.now)
    held_until = models.DateTimeField(null=True, blank=True, help_text="A seat is kept till then")
    declined = models.BooleanField(default=False)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["game", "invitee", "address"], name="invited_once"),
            models.UniqueConstraint(
                fields=["game", "address"], condition=~Q(address=""), name="address_invited_once"
            ),
        ]

    def __str__(self) -> str:
        return f"{self.address or self.invitee} to {self.game}"

    def recipient_for(self, reader_id: int | None) -> str | None:
        """Who was invited, as this user may see it.

        An address is shown only to the one who typed it.
        """
        if self.address:
            return self.address if reader_id == self.inviter_id else None
        return self.invitee.display_name if self.invitee else None

    @property
    def holds_a_seat(self) -> bool:
        return bool(not self.declined and self.held_until and self.held_until > timezone.now())


class InvitationMail(QueuedMail):
    invitation = models.ForeignKey(Invitation, models.CASCADE, related_name="mails")

    def __str__(self) -> str:
        return f"Mail of invitation {self.invitation_id}"


class StoppedAddress(models.Model):
    """A mailbox that gets no invitation ever again."""

    fingerprint = models.CharField(primary_key=True, max_length=64)

    def __str__(self) -> str:
        return self.fingerprint


class LostSeat(models.Model):
    """Records that a user lost a seat, so that they can be told and, if unseated, kept out."""

    class Why(models.TextChoices):
        UNSEATED = "unseated", gettext_lazy("The host has removed you from this game.")
        STARTED = (
            "started",
            gettext_lazy("The host started the game before you came, so it is full."),
        )
        HANDED_OVER = (
            "handed_over",
            gettext_lazy(
                "A stand-in had your seat, and the other players have handed it to someone new."
            ),
        )

    game = models.ForeignKey(Game, models.PROTECT, related_name="lost_seats", db_index=False)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="lost_seats")
    why = models.CharField(max_length=16, choices=Why)
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["game", "user"], name="seat_lost_once")]

    def __str__(self) -> str:
        return f"{self.user_id} {self.why} in {self.game_id}"
