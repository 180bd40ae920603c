"""A message to one user that isn't about one game."""

from django.conf import settings
from django.db import models

from accounts.models import MailTopic, QueuedMail


class Bulletin(QueuedMail):
    """Its queue columns are those of its mail. Every other target gets a `Delivery`."""

    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="bulletins", db_index=False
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
