"""What staff are told of by email, kept so that they are told once."""

from django.db import models
from django.utils import timezone


class Alarm(models.Model):
    """A problem that the status lists, or a kind of error. It holds only names from the code."""

    name = models.CharField(max_length=200, help_text="The problem's, or the exception's class")
    place = models.CharField(max_length=200, blank=True, help_text="The function that failed")
    is_error = models.BooleanField(default=False)
    trace = models.TextField(blank=True, help_text="The calls that led there, the first time")
    first_at = models.DateTimeField(default=timezone.now)
    last_at = models.DateTimeField(default=timezone.now)
    mailed_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["name", "place"], name="one_alarm")]

    def __str__(self) -> str:
        return f"{self.name} in {self.place}" if self.place else self.name
