"""Stores queued and sent mail, and the state of the mail server and the mailbox."""

from django.conf import settings
from django.db import models
from django.utils import timezone


class SendStatus(models.TextChoices):
    SENT = "sent"
    STALE = "stale", "No longer true when it fell due"
    UNWANTED = "unwanted", "Muted, turned off, or with no address to go to"
    IN_DIGEST = "in_digest", "Handed to a digest"
    ELSEWHERE = "elsewhere", "Told by push or chat instead"
    REFUSED = "refused", "The address was refused for good"
    FAILED = "failed", "Turned down by the mail server for days"


class QueuedMail(models.Model):
    """A row that stands for one mail until `accounts.mail.queue` settles it."""

    created_at = models.DateTimeField(default=timezone.now)
    due_at = models.DateTimeField(
        null=True, default=timezone.now, help_text="The next try; empty once settled"
    )
    attempts = models.PositiveIntegerField(default=0)
    first_tried_at = models.DateTimeField(null=True, blank=True)
    last_error = models.CharField(max_length=200, blank=True)
    outcome = models.CharField(max_length=16, choices=SendStatus, blank=True)
    settled_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        abstract = True
        indexes = [
            # Holds waiting mail only, so an idle poll costs the same after years of play.
            models.Index(
                fields=["due_at"], condition=models.Q(due_at__isnull=False), name="%(class)s_due"
            )
        ]


class AccountMail(QueuedMail):
    """A code, link or warning. It holds a secret, so it is deleted once settled."""

    address = models.EmailField()
    subject = models.CharField(max_length=200)
    text = models.TextField()
    html = models.TextField()
    language = models.CharField(max_length=16, default="en")
    expires_at = models.DateTimeField(null=True, help_text="When its code or link stops working")

    def __str__(self) -> str:
        return f"Mail to {self.address}"


class MailServerState(models.Model):
    """The one row in which every process reads how the mail server has been answering."""

    settings_mark = models.CharField(
        max_length=64, blank=True, help_text="A keyed hash of the settings that this is about"
    )
    failures = models.PositiveIntegerField(default=0, help_text="Tries in a row that it failed")
    resting_until = models.DateTimeField(null=True, blank=True)
    refused_users = models.JSONField(
        default=list, blank=True, help_text="Whose mail it has refused since it last took one"
    )
    first_refusal_at = models.DateTimeField(null=True, blank=True)
    last_refusal_at = models.DateTimeField(null=True, blank=True)
    recovered_at = models.DateTimeField(
        null=True, blank=True, help_text="When it last took a mail after refusing some"
    )
    last_error = models.CharField(max_length=200, blank=True)

    def __str__(self) -> str:
        return self.last_error or "The mail server is taking mail"


class SentMail(models.Model):
    """A mail to a player, which may yet bounce or be answered."""

    key = models.CharField(max_length=16, primary_key=True)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="sent_mail")
    address = models.EmailField()
    credentials_epoch = models.PositiveIntegerField(help_text="The user's, when it was sent")
    is_about_games = models.BooleanField()
    is_private = models.BooleanField(default=False, help_text="It told only of private messages")
    chat = models.CharField(max_length=32, blank=True, help_text="The game that a reply goes to")
    answers = models.PositiveBigIntegerField(
        null=True, blank=True, help_text="The number of the private message that a reply answers"
    )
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
    answers = models.PositiveBigIntegerField(
        null=True, blank=True, help_text="The number of the private message that a reply answers"
    )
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
