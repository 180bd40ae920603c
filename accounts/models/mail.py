"""Stores queued and sent mail, and the state of the mail server and the mailbox."""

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
