from typing import Any, ClassVar
from zoneinfo import ZoneInfo

from django.apps import apps
from django.contrib.auth import models as auth
from django.db import models, transaction
from django.db.models.functions import Lower

MAX_SLEEP_HOURS = 10


class MailTopic(models.TextChoices):
    TURN = "turn", "It is my turn"
    REMINDER = "reminder", "My time is running out"
    MISSED = "missed", "I missed a turn"
    OFFER = "offer", "A trade is offered"
    INVITATION = "invitation", "I am invited to a game"
    START = "start", "A game starts"
    KNOCKED_OUT = "knocked_out", "I am knocked out"
    END = "end", "A game ends"
    NEWS = "news", "A game has other news"


class MailChoice(models.TextChoices):
    AT_ONCE = "at_once", "At once"
    DIGEST = "digest", "Daily digest"
    NEVER = "never", "Never"


class UserManager(auth.UserManager["User"]):
    @transaction.atomic
    def create_superuser(
        self, username: str, email: str | None = None, password: str | None = None, **fields: Any
    ) -> "User":
        """The operator vouches for the address: mail may not work yet when they first sign in."""
        user = super().create_superuser(username, (email or "").lower(), password, **fields)
        if user.email:
            addresses = apps.get_model("account", "EmailAddress").objects
            addresses.create(user=user, email=user.email, verified=True, primary=True)
        return user


class User(auth.AbstractUser):
    is_guest = models.BooleanField(default=False)
    signed_up_as = models.ForeignKey(
        "self",
        null=True,
        blank=True,
        on_delete=models.SET_NULL,
        related_name="+",
        help_text="The account that takes over this guest's games when it first signs in",
    )
    deleted_at = models.DateTimeField(null=True, blank=True)

    time_zone = models.CharField(max_length=64, default="UTC")
    sleep_from = models.PositiveSmallIntegerField(default=23, help_text="Hour of the local day")
    sleep_hours = models.PositiveSmallIntegerField(default=0)

    mail_delay_minutes = models.PositiveSmallIntegerField(default=2)
    mail_choices = models.JSONField(default=dict, blank=True, help_text="MailTopic to MailChoice")
    # The address and not a flag, so that changing it lifts the stop with no further step.
    refused_email = models.EmailField(blank=True, help_text="Refused for good by its mail server")

    confirm_end_turn = models.BooleanField(default=True)
    show_hints = models.BooleanField(default=True)

    objects: ClassVar[UserManager] = UserManager()

    class Meta:
        constraints = [
            models.CheckConstraint(
                name="sleep_within_limits",
                condition=models.Q(sleep_from__lte=23, sleep_hours__lte=MAX_SLEEP_HOURS),
            ),
            models.UniqueConstraint(Lower("username"), name="name_unique_in_any_case"),
        ]

    @property
    def display_name(self) -> str:
        if self.deleted_at:
            return "Former player"
        return "Guest" if self.is_guest else self.username

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.time_zone)

    @property
    def mail_is_refused(self) -> bool:
        return bool(self.email) and self.email.lower() == self.refused_email.lower()

    def mail_choice(self, topic: MailTopic) -> MailChoice:
        if topic == MailTopic.NEWS and topic.value not in self.mail_choices:
            # Whoever turned all the rest down, before there was this kind, meant it too.
            rest = {self.mail_choice(each) for each in MailTopic if each != topic}
            return next(choice for choice in MailChoice if choice in rest)
        return MailChoice(self.mail_choices.get(topic.value, MailChoice.AT_ONCE))
