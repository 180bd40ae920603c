from django.db import models
from django.utils import timezone


class Outcome(models.TextChoices):
    SENT = "sent"
    STALE = "stale", "No longer true when it fell due"
    UNWANTED = "unwanted", "Muted, turned off, or with no address to go to"
    IN_DIGEST = "in_digest", "Handed to a digest"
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
    outcome = models.CharField(max_length=16, choices=Outcome, blank=True)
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
