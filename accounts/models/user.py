"""Stores users and guests, with their preferences and former names."""

from typing import Any, ClassVar
from zoneinfo import ZoneInfo

from django.apps import apps
from django.conf import settings
from django.contrib.auth import models as auth
from django.db import models, transaction
from django.db.models.functions import Lower
from django.utils.translation import gettext_lazy

from accounts.name_keys import look, spelling
from accounts.text_direction import isolated
from languages.current import code_in_use
from languages.messages import Message

MAX_SLEEP_HOURS = 10


class MailTopic(models.TextChoices):
    TURN = "turn", gettext_lazy("It is my turn")
    REMINDER = "reminder", gettext_lazy("My time is running out")
    MISSED = "missed", gettext_lazy("I missed a turn")
    OFFER = "offer", gettext_lazy("A trade is offered")
    MESSAGE = "message", gettext_lazy("I get a private message")
    INVITATION = "invitation", gettext_lazy("I am invited to a game")
    START = "start", gettext_lazy("A game starts")
    KNOCKED_OUT = "knocked_out", gettext_lazy("I am knocked out")
    END = "end", gettext_lazy("A game ends")
    NEWS = "news", gettext_lazy("A game has other news")


class MailChoice(models.TextChoices):
    AT_ONCE = "at_once", "At once"
    DIGEST = "digest", "Daily digest"
    NEVER = "never", "Never"


class UserManager(auth.UserManager["User"]):
    @transaction.atomic
    def create_superuser(
        self, username: str, email: str | None = None, password: str | None = None, **fields: Any
    ) -> "User":
        """Creates a superuser with a confirmed address, since mail may not work yet."""
        user = super().create_superuser(username, (email or "").lower(), password, **fields)
        if user.email:
            addresses = apps.get_model("account", "EmailAddress").objects
            addresses.create(user=user, email=user.email, verified=True, primary=True)
        return user


class User(auth.AbstractUser):
    is_guest = models.BooleanField(default=False)
    is_named = models.BooleanField(default=False, help_text="A guest who chose their name")
    network = models.CharField(
        max_length=32,
        blank=True,
        editable=False,
        db_index=True,
        help_text="A keyed hash of where a guest came from. Its guests share their limits",
    )
    signed_up_as = models.ForeignKey(
        "self",
        null=True,
        blank=True,
        on_delete=models.SET_NULL,
        related_name="+",
        help_text="The account that takes over this guest's games when it first signs in",
    )
    owner = models.ForeignKey(
        "self",
        null=True,
        blank=True,
        on_delete=models.CASCADE,
        related_name="companions",
        help_text="Set for a companion: another person who plays one seat on this user's device",
    )
    companion_name = models.CharField(max_length=150, blank=True, default="")
    deleted_at = models.DateTimeField(null=True, blank=True)
    credentials_epoch = models.PositiveIntegerField(
        default=0, editable=False, help_text="Counts the times that all credentials were ended"
    )
    newest_code = models.CharField(
        max_length=32, blank=True, editable=False, help_text="A keyed hash of the last one mailed"
    )
    second_factor_link = models.CharField(
        max_length=32, blank=True, editable=False, help_text="A keyed hash of the one not yet used"
    )

    name_spelling = models.TextField(default="", editable=False, db_index=True)
    name_look = models.TextField(default="", editable=False, db_index=True)
    name_is_shared = models.BooleanField(
        default=False, editable=False, help_text="An older account has it too, in another case"
    )

    language = models.CharField(
        max_length=16, blank=True, default=code_in_use, help_text="Blank until a browser names one"
    )
    language_was_offered = models.BooleanField(default=False, help_text="The browser's, once")
    time_zone = models.CharField(max_length=64, default="UTC")
    sleep_from = models.PositiveSmallIntegerField(default=23, help_text="Hour of the local day")
    sleep_hours = models.PositiveSmallIntegerField(default=0)

    mail_delay_minutes = models.PositiveSmallIntegerField(default=2)
    mail_choices = models.JSONField(default=dict, blank=True, help_text="MailTopic to MailChoice")
    quiet_topics = models.JSONField(
        default=dict, blank=True, help_text='"push" or "chat" to the topics not wanted that way'
    )
    mail_waits = models.BooleanField(default=True, help_text="For push or chat to be tried first")
    # The address and not a flag, so that changing it lifts the stop with no further step.
    refused_email = models.EmailField(blank=True, help_text="Refused for good by its mail server")
    mail_retry_at = models.DateTimeField(
        null=True, blank=True, help_text="When game mail to the refused address is tried again"
    )
    mail_failing_since = models.DateTimeField(
        null=True, blank=True, help_text="The first failure since the last sign of life"
    )
    mail_failure = models.CharField(max_length=200, blank=True, help_text="The last one's reason")

    confirm_end_turn = models.BooleanField(default=True)
    show_hints = models.BooleanField(default=True)
    hints_seen = models.JSONField(default=dict, blank=True, help_text="By subject, how often")
    shows_presence = models.BooleanField(default=True)

    objects: ClassVar[UserManager] = UserManager()

    class Meta:
        constraints = [
            models.CheckConstraint(
                name="sleep_within_limits",
                condition=models.Q(sleep_from__lte=23, sleep_hours__lte=MAX_SLEEP_HOURS),
            ),
            models.UniqueConstraint(
                Lower("username"), condition=models.Q(name_is_shared=False), name="name_unique"
            ),
        ]

    def save(self, *args: Any, **kwargs: Any) -> None:
        fields = kwargs.get("update_fields")
        if fields is None or "username" in fields:
            self.name_spelling, self.name_look = spelling(self.username), look(self.username)
            if fields:
                kwargs["update_fields"] = [*fields, "name_spelling", "name_look"]
        super().save(*args, **kwargs)

    @property
    def epoch_suffix(self) -> str:
        """Returns the suffix of all that is signed for this account: "" until credentials end."""
        return f".{self.credentials_epoch}" if self.credentials_epoch else ""

    def _get_session_auth_hash(self, secret: str | None = None) -> str:
        return f"{super()._get_session_auth_hash(secret)}{self.epoch_suffix}"  # type: ignore[misc]

    @property
    def display_name(self) -> str:
        """Returns the name for people to read. A link, a field or a file takes `username`."""
        if self.deleted_at:
            # Translators: Stands in for the name of someone who deleted their account.
            return Message("Former player").as_name()
        if self.owner_id:
            return isolated(self.companion_name)
        if self.is_guest and not self.is_named:
            return Message("Guest").as_name()
        return isolated(self.username)

    @property
    def keeper(self) -> "User":
        return self.owner or self

    @property
    def keeper_id(self) -> int:
        """Returns the id of whoever answers for this user: a companion's owner, or themselves."""
        return self.owner_id or self.pk

    @property
    def awaits_confirmation(self) -> bool:
        """Says whether this is a guest who gave an address, and so may sit with people."""
        return self.is_guest and self.is_named and hasattr(self, "address_claim")

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.time_zone)

    @property
    def mail_is_refused(self) -> bool:
        return bool(self.email) and self.email.lower() == self.refused_email.lower()

    @property
    def mail_is_failing(self) -> bool:
        return self.mail_is_refused or self.mail_failing_since is not None

    def mail_choice(self, topic: MailTopic) -> MailChoice:
        if topic == MailTopic.MESSAGE and topic.value not in self.mail_choices:
            return self.mail_choice(MailTopic.OFFER)  # the nearest, for choices older than this one
        if topic == MailTopic.NEWS and topic.value not in self.mail_choices:
            # Whoever turned all the rest down, before there was this kind, meant it too.
            rest = {self.mail_choice(each) for each in MailTopic if each != topic}
            return next(choice for choice in MailChoice if choice in rest)
        return MailChoice(self.mail_choices.get(topic.value, MailChoice.AT_ONCE))

    def wants(self, topic: str, by: str) -> bool:
        return topic not in self.quiet_topics.get(by, ())


class FormerName(models.Model):
    """A name that its owner gave up. For a while it leads to them, and nobody else can take it."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="former_names")
    name = models.CharField(max_length=150)
    name_spelling = models.TextField(db_index=True)
    name_look = models.TextField(db_index=True)
    held_until = models.DateTimeField()

    def __str__(self) -> str:
        return self.name
