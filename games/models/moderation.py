"""Blocks, reports, and the log of what staff did."""

from django.conf import settings
from django.db import models
from django.utils import timezone

from games.models.game import Game
from games.models.maps import Edition
from games.models.talk import AnyMessage, Message, PrivateMessage

MAX_REASON_LENGTH = 1000


class Block(models.Model):
    blocker = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="blocks")
    blocked = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["blocker", "blocked"], name="blocked_once")]

    def __str__(self) -> str:
        return f"{self.blocker} blocks {self.blocked}"


class Report(models.Model):
    """A player's complaint, for staff."""

    reporter = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="reports")
    reported = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    game = models.ForeignKey(Game, models.PROTECT, null=True, blank=True, related_name="+")
    message = models.ForeignKey(Message, models.PROTECT, null=True, blank=True, related_name="+")
    private_message = models.ForeignKey(
        PrivateMessage, models.PROTECT, null=True, blank=True, related_name="reports"
    )
    edition = models.ForeignKey(Edition, models.SET_NULL, null=True, blank=True, related_name="+")
    edition_name = models.CharField(max_length=80, blank=True, help_text="When it was reported")
    deleted_text = models.TextField(blank=True, help_text="The message, if its writer deleted it")
    reason = models.CharField(max_length=MAX_REASON_LENGTH)
    created_at = models.DateTimeField(default=timezone.now)
    closed_at = models.DateTimeField(null=True, blank=True)

    def __str__(self) -> str:
        return f"Report {self.pk}"

    @property
    def quoted(self) -> AnyMessage | None:
        return self.message or self.private_message


class StaffAction(models.Model):
    """One thing that staff did, logged in the same transaction."""

    class Kind(models.TextChoices):
        EXTEND_DEADLINE = "extend_deadline", "Extended the deadline"
        REBUILD_GAME = "rebuild_game", "Rebuilt the game from its log"
        ABANDON_GAME = "abandon_game", "Abandoned the game"
        REMOVE_TITLE = "remove_title", "Removed the title"
        REMOVE_MESSAGE = "remove_message", "Removed a chat message"
        REMOVE_NAME = "remove_name", "Removed the name"
        RENAME_EDITION = "rename_edition", "Removed an edition’s names"
        DELETE_EDITION = "delete_edition", "Deleted an edition"
        SUSPEND = "suspend", "Suspended the account"
        REINSTATE = "reinstate", "Reinstated the account"
        CLOSE_REPORT = "close_report", "Closed a report"
        DROP_MAIL = "drop_mail", "Dropped a stuck mail"
        SIGN_UP_LINK = "sign_up_link", "Made a sign-up link"
        EDIT_SITE = "edit_site", "Edited the site"

    staff = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    kind = models.CharField(max_length=24, choices=Kind)
    game = models.ForeignKey(Game, models.PROTECT, null=True, blank=True, related_name="+")
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, null=True, blank=True, related_name="+"
    )
    detail = models.TextField(blank=True, help_text="What was removed, or by how much")
    reason = models.CharField(max_length=MAX_REASON_LENGTH, blank=True)
    at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"{self.staff}: {self.get_kind_display()}"
