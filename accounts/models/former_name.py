"""Stores the names that users gave up."""

from django.conf import settings
from django.db import models


class FormerName(models.Model):
    """A name that its owner gave up. For a while it leads to them, and nobody else can take it."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="former_names")
    name = models.CharField(max_length=150)
    name_spelling = models.TextField(db_index=True)
    name_look = models.TextField(db_index=True)
    held_until = models.DateTimeField()

    def __str__(self) -> str:
        return self.name
