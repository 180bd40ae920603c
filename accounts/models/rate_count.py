"""Stores how much of each rate limit has been used."""

from django.db import models


class RateCount(models.Model):
    """How often something was done in the window that is now running."""

    key = models.CharField(primary_key=True, max_length=100)
    count = models.PositiveIntegerField()
    ends = models.BigIntegerField(db_index=True, help_text="Unix time")

    def __str__(self) -> str:
        return self.key
