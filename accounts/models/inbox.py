"""Stores the mail that was sent to players, and how far the site's mailbox has been read."""

from django.conf import settings
from django.db import models
from django.utils import timezone


class SentMail(models.Model):
    """A mail to a player, which may yet bounce or be answered."""

    key = models.CharField(max_length=16, primary_key=True)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="sent_mail")
    address = models.EmailField()
    credentials_epoch = models.PositiveIntegerField(help_text="The user's, when it was sent")
    is_about_games = models.BooleanField()
    chat = models.CharField(max_length=32, blank=True, help_text="The game that a reply goes to")
    line_marks = models.JSONField(default=list, blank=True, help_text="Checksums of its lines")
    word_marks = models.JSONField(default=list, blank=True, help_text="Checksums of its words")
    first_tried_at = models.DateTimeField(default=timezone.now, db_index=True)
    taken_at = models.DateTimeField(null=True, blank=True, db_index=True)
    bounced_at = models.DateTimeField(null=True, blank=True)

    def __str__(self) -> str:
        return f"Mail to {self.address}"


class HandledReply(models.Model):
    """Keeps a reply from being handled twice. It says nothing of who wrote what."""

    key = models.CharField(max_length=64, primary_key=True)
    at = models.DateTimeField(default=timezone.now, db_index=True)

    def __str__(self) -> str:
        return self.key


class HeldWords(models.Model):
    """What was left out of a reply. Only its writer sees it, until they post or discard it."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="held_words")
    chat = models.CharField(max_length=32, help_text="The game that the reply went to")
    text = models.TextField(blank=True, help_text="Empty once discarded")
    mark = models.CharField(max_length=64, help_text="A keyed hash, to know a signature again")
    at = models.DateTimeField(default=timezone.now, db_index=True)

    class Meta:
        verbose_name_plural = "held words"

    def __str__(self) -> str:
        return f"Held words {self.pk}"


class InboxState(models.Model):
    """How far the mailbox has been read. Row 2 holds only the place in its spam folder."""

    settings_mark = models.CharField(
        max_length=64, blank=True, help_text="A keyed hash of the settings that this is about"
    )
    numbering = models.PositiveBigIntegerField(default=0, help_text="IMAP's UIDVALIDITY")
    last_number = models.PositiveBigIntegerField(default=0, help_text="The UID last handled")
    resting_until = models.DateTimeField(null=True, blank=True)
    read_at = models.DateTimeField(null=True, blank=True)
    failures = models.PositiveIntegerField(default=0, help_text="Tries in a row that it failed")
    last_error = models.CharField(max_length=200, blank=True)

    def __str__(self) -> str:
        return self.last_error or "The mailbox is being read"
