from django.contrib.auth.models import AbstractUser
from django.db import models

MAX_SLEEP_HOURS = 10


class User(AbstractUser):
    is_guest = models.BooleanField(default=False)
    deleted_at = models.DateTimeField(null=True, blank=True)

    time_zone = models.CharField(max_length=64, default="UTC")
    sleep_from = models.PositiveSmallIntegerField(default=23, help_text="Hour of the local day")
    sleep_hours = models.PositiveSmallIntegerField(default=0)

    mail_delay_minutes = models.PositiveSmallIntegerField(default=2)

    confirm_end_turn = models.BooleanField(default=True)
    show_hints = models.BooleanField(default=True)

    class Meta:
        constraints = [
            models.CheckConstraint(
                name="sleep_within_limits",
                condition=models.Q(sleep_from__lte=23, sleep_hours__lte=MAX_SLEEP_HOURS),
            )
        ]

    @property
    def display_name(self) -> str:
        if self.deleted_at:
            return "Former player"
        return "Guest" if self.is_guest else self.username
