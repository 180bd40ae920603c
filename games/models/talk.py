"""Trade offers and chat messages, which pass between players outside the log."""

import secrets

from django.conf import settings
from django.db import models
from django.utils import timezone

from accounts.models import User
from games.engine.cards import Cards, read_cards
from games.models.game import Game
from games.models.player import Player

MAX_MESSAGE_LENGTH = 1000
MAX_OFFER_NOTE_LENGTH = 200


class Offer(models.Model):
    class Status(models.TextChoices):
        OPEN = "open"
        ACCEPTED = "accepted"
        DECLINED = "declined"
        COUNTERED = "countered"
        WITHDRAWN = "withdrawn"
        LAPSED = "lapsed"

    game = models.ForeignKey(Game, models.PROTECT, related_name="offers")
    seat = models.PositiveSmallIntegerField(help_text="Who offers")
    to_seat = models.PositiveSmallIntegerField(null=True, blank=True, help_text="Empty: to all")
    give = models.JSONField(help_text="What `seat` gives, resource to count")
    get = models.JSONField()
    status = models.CharField(max_length=16, choices=Status, default=Status.OPEN)
    declined_by = models.JSONField(default=list, blank=True, help_text="Seats")
    counters = models.ForeignKey("self", models.PROTECT, null=True, blank=True, related_name="+")
    note_number = models.PositiveBigIntegerField(
        null=True, blank=True, help_text="Of the message, private or not, that came with it"
    )
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"Offer {self.pk} in {self.game_id}"

    @property
    def give_cards(self) -> Cards:
        return read_cards(self.give, "An offer")

    @property
    def get_cards(self) -> Cards:
        return read_cards(self.get, "An offer")

    def awaits(self, seat: int | None) -> bool:
        """Whether that seat has yet to answer."""
        addressed = seat not in (None, self.seat) and self.to_seat in (None, seat)
        return self.status == self.Status.OPEN and addressed and seat not in self.declined_by


class Message(models.Model):
    game = models.ForeignKey(Game, models.PROTECT, related_name="messages")
    author = models.ForeignKey(
        Player, models.PROTECT, null=True, blank=True, related_name="messages"
    )
    former_author = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        models.PROTECT,
        null=True,
        blank=True,
        related_name="messages_left_behind",
        help_text="In place of `author`, once they have no seat in the game",
    )
    text = models.CharField(max_length=MAX_MESSAGE_LENGTH, blank=True, help_text="Empty if removed")
    at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.text

    @property
    def number(self) -> int:
        return self.pk

    @property
    def writer(self) -> User | None:
        return self.author.user if self.author else self.former_author


def random_number() -> int:
    """Above every Message's id, and small enough for JavaScript."""
    return 2**52 + secrets.randbelow(2**52)


class PrivateMessage(models.Model):
    """From one player to another.

    It has its own table so that it leaves no gap in the chat's ids. Its own id is never shown.
    It names users and not seats, so whoever takes a seat over gets none of it.
    """

    number = models.PositiveBigIntegerField(unique=True, default=random_number)
    game = models.ForeignKey(Game, models.PROTECT, related_name="sent_privately")
    writer = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, related_name="private_messages_written"
    )
    reader = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, related_name="private_messages_received"
    )
    text = models.CharField(max_length=MAX_MESSAGE_LENGTH, blank=True, help_text="Empty if removed")
    at = models.DateTimeField(default=timezone.now)
    after = models.PositiveBigIntegerField(help_text="The id of the Message before it, or 0")
    is_read = models.BooleanField(default=False)

    def __str__(self) -> str:
        return f"Private message {self.number}"


AnyMessage = Message | PrivateMessage
