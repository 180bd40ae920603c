"""An API token, kept as its hash."""

from django.conf import settings
from django.db import models
from django.utils import timezone

MAX_TOKEN_NAME_LENGTH = 60


class ApiToken(models.Model):
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="api_tokens")
    name = models.CharField(max_length=MAX_TOKEN_NAME_LENGTH)
    digest = models.CharField(max_length=64, unique=True, editable=False, help_text="SHA-256")
    created_at = models.DateTimeField(default=timezone.now)
    last_used_at = models.DateTimeField(null=True, blank=True, help_text="To within an hour")

    def __str__(self) -> str:
        return self.name
