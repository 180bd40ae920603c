"""Where news can go besides a mailbox, and each piece of news on its way to one such place."""

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.utils import timezone

from accounts.models import QueuedMail
from games.models.game import Game
from games.models.notices import Notice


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
