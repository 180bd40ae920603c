"""Queued notices and digests, and their deliveries to devices and chat hooks."""

from typing import NamedTuple

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.utils import timezone

from accounts.models import MailTopic, QueuedMail, User
from games.models.game import Game
from languages.speaking import speaking
from languages.stored import worded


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
    companion = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        models.CASCADE,
        null=True,
        blank=True,
        related_name="+",
        db_index=False,
        help_text="Whose seat it is about, if not the user's own",
    )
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

    @property
    def seat_user_id(self) -> int:
        return self.companion_id or self.user_id


class GeneralNotice(QueuedMail):
    """A notice to a user that is about no single game.

    Its queue columns are those of its mail. Every other target gets a `Delivery`.
    """

    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="general_notices", db_index=False
    )
    occasion = models.CharField(max_length=56, help_text="What it is about; a user gets it once")
    topic = models.CharField(max_length=16, choices=MailTopic)
    words = models.JSONField(default=dict, help_text="Its subject, text and button, as messages")
    url = models.CharField(max_length=200, help_text="A path on this site")

    class Meta(QueuedMail.Meta):
        constraints = [models.UniqueConstraint(fields=["user", "occasion"], name="bulletin_once")]

    def __str__(self) -> str:
        return f"{self.occasion} for {self.user_id}"

    @property
    def delivery_occasion(self) -> str:
        return f"b:{self.occasion}"

    @property
    def subject(self) -> str:
        return self._for_its_reader("subject")

    @property
    def text(self) -> str:
        return self._for_its_reader("text")

    @property
    def button(self) -> str:
        return self._for_its_reader("button")

    def _for_its_reader(self, part: str) -> str:
        with speaking(self.user.language), timezone.override(self.user.zone):
            return worded(self.words[part])


class Target(models.Model):
    """A player's device or chat hook, or the hook of a table or some other group."""

    channel = models.CharField(max_length=16)
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, null=True, blank=True, related_name="targets"
    )
    game = models.ForeignKey(Game, models.CASCADE, null=True, blank=True, related_name="targets")
    added_by = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        models.CASCADE,
        null=True,
        blank=True,
        related_name="table_targets",
        help_text="Who gave a group its hook",
    )
    address = models.TextField(help_text="A secret: whoever has it can post there")
    label = models.CharField(max_length=100, blank=True)
    details = models.JSONField(default=dict, blank=True, help_text="The channel's own")
    created_at = models.DateTimeField(default=timezone.now)
    told_revision = models.PositiveIntegerField(
        null=True, blank=True, help_text="Of its game, until the result has been told"
    )

    last_sent_at = models.DateTimeField(null=True, blank=True)
    failures = models.PositiveIntegerField(default=0, help_text="Tries in a row that it failed")
    failing_since = models.DateTimeField(null=True, blank=True)
    last_error = models.CharField(max_length=200, blank=True)
    failure = models.JSONField(null=True, blank=True, help_text="The last error, as a message")
    resting_until = models.DateTimeField(null=True, blank=True)
    switched_off_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        constraints = [
            models.CheckConstraint(
                name="target_of_user_or_group",
                condition=Q(user__isnull=True, game__isnull=False)
                | Q(user__isnull=True, added_by__isnull=False)
                | Q(user__isnull=False, game__isnull=True),
            )
        ]
        indexes = [
            models.Index(
                fields=["game", "told_revision"],
                condition=Q(told_revision__isnull=False),
                name="target_following",
            )
        ]

    def __str__(self) -> str:
        return self.label or self.channel

    @property
    def owner(self) -> User | None:
        """Whose it is, or who connected it for a group. It is written to in their language."""
        return self.user or self.added_by

    @property
    def why_failing(self) -> str:
        """An older row has only the English."""
        return worded(self.failure or self.last_error)


class Delivery(QueuedMail):
    """A notice, or something that a table's hook announces, on its way to one target."""

    target = models.ForeignKey(Target, models.CASCADE, related_name="deliveries", db_index=False)
    channel = models.CharField(max_length=16, help_text="The same as its target's")
    notice = models.ForeignKey(
        Notice, models.CASCADE, null=True, blank=True, related_name="deliveries"
    )
    occasion = models.CharField(max_length=64, help_text="What it is about; a target gets it once")
    data = models.JSONField(default=dict, blank=True, help_text="For wording one with no notice")

    class Meta(QueuedMail.Meta):
        verbose_name_plural = "deliveries"
        constraints = [models.UniqueConstraint(fields=["target", "occasion"], name="delivery_once")]

    def __str__(self) -> str:
        return f"{self.occasion} by {self.channel}"


class PushKey(models.Model):
    """One row. Every device's subscription is tied to it, so it is kept and backed up with them."""

    private_pem = models.TextField()
    public = models.CharField(max_length=87, help_text="As a browser takes it: base64url")

    def __str__(self) -> str:
        return self.public
