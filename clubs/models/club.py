"""Stores a club, who is in it, and what they share."""

from django.conf import settings
from django.db import models
from django.utils import timezone

from accounts.text_direction import isolated
from games.models import Edition, Report, Target
from games.models.game import new_game_id, new_link_key

MAX_NAME_LENGTH = 40
MAX_ABOUT_LENGTH = 500
AUDIENCE_PREFIX = "club:"


class Club(models.Model):
    id = models.CharField(primary_key=True, max_length=16, default=new_game_id, editable=False)
    name = models.CharField(max_length=MAX_NAME_LENGTH)
    about = models.CharField(max_length=MAX_ABOUT_LENGTH, blank=True)
    is_listed = models.BooleanField(default=False, help_text="Otherwise only members see it")
    kept_private = models.BooleanField(default=False, help_text="By staff")
    invite_key = models.CharField(max_length=32, default=new_link_key)
    hook = models.ForeignKey(Target, models.SET_NULL, null=True, blank=True, related_name="+")
    created_at = models.DateTimeField(default=timezone.now)
    closed_at = models.DateTimeField(null=True, blank=True)

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return f"/clubs/{self.pk}/"

    @property
    def display_name(self) -> str:
        return isolated(self.name)

    @property
    def audience(self) -> str:
        """Returns what its games carry in `Game.audience`, and its own tables in `Game.group`."""
        return f"{AUDIENCE_PREFIX}{self.pk}"


class Membership(models.Model):
    """A user's place in a club, deleted when they leave."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="memberships")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="memberships")
    is_organiser = models.BooleanField(default=False)
    joined_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["club", "user"], name="member_once")]

    def __str__(self) -> str:
        return f"{self.user} in {self.club}"


class Removal(models.Model):
    """Keeps a removed member out, since they may still hold the link."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="removals")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["club", "user"], name="removed_once")]

    def __str__(self) -> str:
        return f"{self.user} out of {self.club}"


class SharedEdition(models.Model):
    """An edition shared with a club. It stays its owner's, and goes if they leave."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="editions")
    edition = models.ForeignKey(Edition, models.CASCADE, related_name="+")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["club", "edition"], name="edition_shared_once")
        ]

    def __str__(self) -> str:
        return f"{self.edition} in {self.club}"


class ClubReport(models.Model):
    """Says that one of the staff's reports is about a club."""

    report = models.OneToOneField(Report, models.CASCADE, primary_key=True, related_name="+")
    club = models.ForeignKey(Club, models.CASCADE, related_name="reports")

    def __str__(self) -> str:
        return f"{self.report} on {self.club}"
