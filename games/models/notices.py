"""Queued notices and digests, and their deliveries to devices and chat hooks."""

from typing import NamedTuple

from django.conf import settings
from django.db import models

from accounts.models import MailTopic, QueuedMail
from games.models.game import Game


class Route(NamedTuple):
    target_id: int
    column: str


class Digest(QueuedMail):
    """One morning's mail, standing for the notices that were handed to it."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="digests")
    morning = models.DateTimeField()

    class Meta(QueuedMail.Meta):
        constraints = [models.UniqueConstraint(fields=["user", "morning"], name="digest_once")]

    def __str__(self) -> str:
        return f"Digest for {self.user_id} on {self.morning:%Y-%m-%d}"


class Notice(QueuedMail):
    """A notice to one player about a game, written in the transaction that caused it.

    Its queue columns are those of its mail. Every other target gets a `Delivery`.
    """

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="notices")
    game = models.ForeignKey(Game, models.PROTECT, related_name="notices", db_index=False)
    topic = models.CharField(max_length=16, choices=MailTopic)
    seq = models.PositiveIntegerField(help_text="The game's `turn_seq` at the time")
    occasion = models.PositiveBigIntegerField(
        default=0,
        help_text="Tells apart notices of one topic in one turn, such as by an offer's id",
    )
    digest = models.ForeignKey(
        Digest, models.PROTECT, null=True, blank=True, related_name="notices"
    )
    is_fanned_out = models.BooleanField(default=False, help_text="Its deliveries have been made")

    route: Route | None = None  # for which it is being rechecked and worded; None is mail

    class Meta(QueuedMail.Meta):
        indexes = [
            *QueuedMail.Meta.indexes,
            models.Index(fields=["id"], condition=models.Q(is_fanned_out=False), name="notice_new"),
        ]
        constraints = [
            models.UniqueConstraint(
                fields=["game", "user", "topic", "seq", "occasion"], name="notice_once"
            )
        ]

    def __str__(self) -> str:
        return f"{self.topic} for {self.user_id} in {self.game_id}"


class GeneralNotice(QueuedMail):
    """A notice to a user that is about no single game.

    Its queue columns are those of its mail. Every other target gets a `Delivery`.
    """

    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="general_notices", db_index=False
    )
    occasion = models.CharField(max_length=56, help_text="What it is about; a user gets it once")
    topic = models.CharField(max_length=16, choices=MailTopic)
    subject = models.CharField(max_length=200)
    text = models.TextField()
    url = models.CharField(max_length=200, help_text="A path on this site")
    button = models.CharField(max_length=60)

    class Meta(QueuedMail.Meta):
        constraints = [models.UniqueConstraint(fields=["user", "occasion"], name="bulletin_once")]

    def __str__(self) -> str:
        return f"{self.occasion} for {self.user_id}"

    @property
    def delivery_occasion(self) -> str:
        return f"b:{self.occasion}"
