"""A club, and who is in it."""

from django.conf import settings
from django.db import models
from django.utils import timezone

from games.models import Target
from games.models.game import new_game_id, new_link_key

MAX_NAME_LENGTH = 40
MAX_ABOUT_LENGTH = 500


class Club(models.Model):
    id = models.CharField(primary_key=True, max_length=16, default=new_game_id, editable=False)
    name = models.CharField(max_length=MAX_NAME_LENGTH)
    about = models.CharField(max_length=MAX_ABOUT_LENGTH, blank=True)
    is_listed = models.BooleanField(default=False, help_text="Otherwise only members see it")
    invite_key = models.CharField(max_length=32, default=new_link_key)
    hook = models.ForeignKey(Target, models.SET_NULL, null=True, blank=True, related_name="+")
    created_at = models.DateTimeField(default=timezone.now)
    closed_at = models.DateTimeField(null=True, blank=True)

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return f"/clubs/{self.pk}/"


class Membership(models.Model):
    """Kept only while the user is in the club."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="memberships")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="memberships")
    is_organiser = models.BooleanField(default=False)
    joined_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["club", "user"], name="member_once")]

    def __str__(self) -> str:
        return f"{self.user} in {self.club}"
