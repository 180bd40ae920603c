"""Users' maps, and the unchanging copies that games are played on."""

from django.conf import settings
from django.db import models
from django.utils import timezone


class MapCopy(models.Model):
    """A map as some game began with it. It never changes, so games on one map share a row."""

    digest = models.CharField(primary_key=True, max_length=64, help_text="SHA-256 of `data`")
    name = models.CharField(max_length=80)
    data = models.JSONField()

    def __str__(self) -> str:
        return self.name


class UploadedMap(models.Model):
    """A map in one user's collection."""

    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="maps")
    copy = models.ForeignKey(MapCopy, models.PROTECT, related_name="+")
    uploaded_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["owner", "copy"], name="map_uploaded_once")]

    def __str__(self) -> str:
        return str(self.copy)
