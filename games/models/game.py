"""A game's row: its settings, its position and its clock, with the choices for their fields."""

import secrets
from datetime import timedelta

from django.conf import settings
from django.db import models
from django.db.models import F, Q
from django.utils import timezone
from django.utils.translation import gettext_lazy

from accounts.text_direction import isolated
from games.engine.dice import SECRET_BYTES, dice_hash
from games.engine.rules import PACES, RULES_VERSION
from games.models.limits import FIRST_REVIEWED_ROUND, MOST_REVIEWED_ACTIONS
from games.models.maps import MapCopy
from games.models.schedule import title_of, with_season
from languages.messages import Message

SHORTEST_TURN = timedelta(minutes=2)
LIVE_UNDER = timedelta(minutes=10)
LONGEST_TURN = timedelta(days=7)
DEFAULT_TURN = timedelta(days=2)
MAX_TITLE_LENGTH = 60
MAX_LABEL_LENGTH = 120
_RATING_RULES = 3
ONLY_PLAY_COUNTS_FROM = 3  # of the rating rules
RATED_GAMES_A_DAY = 5  # between the same people

_ID_LETTERS = "23456789bcdfghjkmnpqrstvwxz"  # none easily confused, and no vowels to spell words


def new_game_id() -> str:
    return "".join(secrets.choice(_ID_LETTERS) for _ in range(10))


def new_link_key() -> str:
    return secrets.token_hex(12)


def new_dice_secret() -> str:
    return secrets.token_hex(SECRET_BYTES)


class Status(models.TextChoices):
    OPEN = "open"
    RUNNING = "running"
    FINISHED = "finished"
    ABANDONED = "abandoned"


class Ending(models.TextChoices):
    ELIMINATION = "elimination", gettext_lazy("Elimination")
    CONQUEST = "conquest", gettext_lazy("Conquest")
    ROUND_LIMIT = "round_limit", gettext_lazy("Round limit")
    ABANDONED = "abandoned", gettext_lazy("Abandoned")
    CALLED_OFF = "called_off", gettext_lazy("Called off")
    # These two end a game that never started.
    CANCELLED = "cancelled", gettext_lazy("Cancelled")
    UNFILLED = "unfilled", gettext_lazy("Never filled")


class Cause(models.TextChoices):
    """Why a game ended, more exactly than its Ending. The first five also put a seat out."""

    ELIMINATION = "elimination", gettext_lazy("Elimination")
    RESIGNATION = "resignation", gettext_lazy("Resignation")
    FORFEIT = "forfeit", gettext_lazy("Forfeit")
    ACCOUNT_CLOSED = "account_closed", gettext_lazy("Account closed")
    WITHDRAWAL = "withdrawal", gettext_lazy("Withdrawal")
    CONQUEST = "conquest", gettext_lazy("Conquest")
    ROUND_LIMIT = "round_limit", gettext_lazy("Round limit")
    ABANDONED = "abandoned", gettext_lazy("Abandoned")
    CALLED_OFF = "called_off", gettext_lazy("Called off")
    STAFF = "staff", gettext_lazy("Ended by staff")
    TIME_UP = "time_up", gettext_lazy("Out of time")
    CANCELLED = "cancelled", gettext_lazy("Cancelled")
    UNFILLED = "unfilled", gettext_lazy("Never filled")


class Unrated(models.TextChoices):
    """Why a game is unrated."""

    BOT = "bot", gettext_lazy("The game is unrated, because a bot has a seat.")
    MAP = "map", gettext_lazy("The game is unrated, because its map is not a built-in one.")
    PRICES = (
        "prices",
        gettext_lazy("The game is unrated, because its prices or other numbers are changed."),
    )
    GUEST = "guest", gettext_lazy("The game is unrated, because a guest took a seat.")
    SHARED_DEVICE = (
        "shared_device",
        gettext_lazy("The game is unrated, because several players share a device."),
    )
    HANDED_OVER = (
        "handed_over",
        gettext_lazy("The game is unrated, because a seat was handed to someone new."),
    )
    NO_WINNER = "no_winner", gettext_lazy("The game is unrated, because it ended with no winner.")
    TOO_FEW_MOVED = (
        "too_few_moved",
        gettext_lazy(
            "The game is unrated, because fewer than two people played after placing their castles."
        ),
    )
    DAILY_LIMIT = (
        "daily_limit",
        gettext_lazy(
            "The game is unrated, because the same people had finished five rated games "
            "within a day."
        ),
    )


class Outcome(models.TextChoices):
    WON = "won", gettext_lazy("Won")
    LOST = "lost", gettext_lazy("Lost")
    UNFINISHED = "unfinished", gettext_lazy("No winner")


class Actor(models.TextChoices):
    """Who made a move for a seat."""

    PLAYER = "player"
    BOT = "bot"
    STANDING_ORDER = "standing_order", "Standing order"
    PLAN = "plan"  # in the log only: a game's `autopilot` says STANDING_ORDER for both
    STAND_IN = "stand_in", "Stand-in"
    CLOCK = "clock"


class Game(models.Model):
    id = models.CharField(primary_key=True, max_length=16, default=new_game_id, editable=False)
    title = models.CharField(max_length=MAX_TITLE_LENGTH, blank=True)
    creator = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    status = models.CharField(max_length=16, choices=Status, default=Status.OPEN)
    created_at = models.DateTimeField(default=timezone.now)
    started_at = models.DateTimeField(null=True, blank=True)
    ended_at = models.DateTimeField(null=True, blank=True)
    rematch = models.ForeignKey("self", models.PROTECT, null=True, blank=True, related_name="+")

    # Who may see it
    is_public = models.BooleanField(default=True)
    invite_key = models.CharField(max_length=32, default=new_link_key)
    share_key = models.CharField(max_length=32, blank=True, help_text="Empty until shared")
    share_language = models.CharField(
        max_length=16, blank=True, default="", help_text="Of whoever made the shared link"
    )
    audience = models.CharField(
        max_length=64, blank=True, default="", help_text="If set, only they and its players"
    )

    # What it is part of, if an app above arranged it
    group = models.CharField(max_length=64, blank=True, default="")
    group_label = models.CharField(max_length=MAX_LABEL_LENGTH, blank=True, default="")
    group_url = models.CharField(max_length=200, blank=True, default="")
    slot = models.JSONField(null=True, blank=True, help_text="Its season, stage and number")
    stops_at = models.DateTimeField(null=True, blank=True, help_text="Nothing can put this off")

    # What waits for the players to agree
    proposed_settings = models.JSONField(default=dict, blank=True, help_text="Before the start")
    handover = models.JSONField(default=dict, blank=True, help_text="Of a stand-in's seat")

    # What it is played by
    seats = models.PositiveSmallIntegerField()
    map = models.ForeignKey(MapCopy, models.PROTECT, related_name="+")
    map_key = models.CharField(max_length=80, blank=True, help_text="Empty for an uploaded map")
    house_rules = models.JSONField(default=dict, blank=True)
    rules_version = models.PositiveSmallIntegerField(default=RULES_VERSION)
    opening = models.TextField(
        blank=True, default="", help_text="Its rules' numbers and first position"
    )
    turn_time = models.DurationField(default=DEFAULT_TURN)
    allows_absence = models.BooleanField(default=True, help_text="Sleep hours and vacations")
    stand_ins = models.BooleanField(default=True)
    has_clock = models.BooleanField(default=True, help_text="Not if all play on one device")
    allows_companions = models.BooleanField(
        default=False, help_text="Whoever joins may bring others on their device"
    )
    private_messages = models.BooleanField(default=False)
    rated = models.BooleanField(default=False)
    unrated_because = models.CharField(max_length=16, choices=Unrated, blank=True)
    rating_rules = models.PositiveSmallIntegerField(
        default=_RATING_RULES, help_text="Those in force when it began"
    )
    played_on_from = models.ForeignKey(
        "self", models.PROTECT, null=True, blank=True, related_name="+"
    )
    played_on_record = models.JSONField(
        null=True, blank=True, help_text="Or else from an upload: its `names` and `exits`"
    )
    inherited = models.PositiveIntegerField(default=0, help_text="Entries played in that game")
    dice_secret = models.CharField(max_length=64, default=new_dice_secret, editable=False)
    dice_drawn = models.PositiveIntegerField(default=0)

    # The position, with the players' hands and the islands
    seq = models.PositiveIntegerField(default=0, help_text="Length of the log: a move's version")
    revision = models.PositiveIntegerField(default=0, help_text="Rises with any visible change")
    phase = models.CharField(max_length=16, blank=True)
    round = models.PositiveIntegerField(default=0)
    seat = models.PositiveSmallIntegerField(null=True, blank=True, help_text="To move")
    rolls_left = models.PositiveSmallIntegerField(default=0)
    winner = models.PositiveSmallIntegerField(null=True, blank=True, help_text="A seat")
    ending = models.CharField(max_length=16, choices=Ending, blank=True)
    cause = models.CharField(max_length=16, choices=Cause, blank=True)
    open_offers = models.PositiveSmallIntegerField(default=0)

    # The turn under way
    turn_seq = models.PositiveIntegerField(default=0, help_text="`seq` when it began")
    undoable = models.JSONField(default=list, blank=True, help_text="The `seq`s of each step")
    autopilot = models.CharField(
        max_length=16, choices=Actor, blank=True, help_text="Who moves, if not the person"
    )

    # Its clock. The sleep hours are copied as it begins, so changing them can't stretch it.
    clock_started = models.DateTimeField(null=True, blank=True, help_text="Empty while paused")
    clock_spent = models.DurationField(default=timedelta(0), help_text="Before `clock_started`")
    sleep_zone = models.CharField(max_length=64, default="UTC")
    sleep_from = models.PositiveSmallIntegerField(default=0)
    sleep_hours = models.PositiveSmallIntegerField(default=0)
    reserve_from = models.DateTimeField(null=True, blank=True, help_text="The turn's own time ends")
    deadline = models.DateTimeField(null=True, blank=True, help_text="The reserve ends too")
    remind_at = models.DateTimeField(null=True, blank=True)
    paused_until = models.DateTimeField(null=True, blank=True)

    # For the sweep
    due_at = models.DateTimeField(null=True, blank=True, help_text="When it next needs attention")
    sweep_error = models.CharField(max_length=200, blank=True)

    class Meta:
        indexes = [
            models.Index(fields=["due_at"], condition=Q(due_at__isnull=False), name="game_due"),
            models.Index(
                fields=["deadline"], condition=Q(deadline__isnull=False), name="game_deadline"
            ),
            models.Index(fields=["created_at"], condition=Q(status="open"), name="game_open"),
            models.Index(fields=["group"], name="game_group"),
            models.Index(fields=["audience", "started_at"], name="game_audience"),
            # The fields after `id` let a search that finds little stay within the index.
            models.Index(
                fields=["ended_at", "id", "ending", "map_key", "seats"],
                condition=Q(ended_at__isnull=False),
                name="game_ended",
            ),
        ]
        constraints = [
            models.CheckConstraint(name="game_status", condition=Q(status__in=Status.values)),
            models.CheckConstraint(name="game_seats", condition=Q(seats__range=(2, 4))),
            models.CheckConstraint(name="game_seat_exists", condition=Q(seat__lt=F("seats"))),
            models.CheckConstraint(
                name="running_game_awaits_a_seat",
                condition=~Q(status="running") | Q(seat__isnull=False),
            ),
            models.CheckConstraint(
                name="only_finished_game_has_a_winner",
                condition=Q(status="finished", winner__isnull=False)
                | (~Q(status="finished") & Q(winner__isnull=True)),
            ),
            models.CheckConstraint(
                name="audience_is_all_who_see",
                condition=Q(audience="") | Q(is_public=False, share_key=""),
            ),
            # The sweep finds games by `due_at` alone, so one without it would be stuck for good.
            models.CheckConstraint(
                name="live_game_is_swept",
                condition=Q(due_at__isnull=False) | Q(status__in=["finished", "abandoned"]),
            ),
        ]

    def __str__(self) -> str:
        return self.title or f"Game {self.id}"

    @property
    def full_title(self) -> str | Message:
        """Its title for a player. A scheduled game's `title` is English, for programs and staff."""
        return title_of(self.slot) if self.slot and self.title else isolated(self.title)

    @property
    def display_title(self) -> str:
        return str(self.full_title)

    @property
    def display_group(self) -> str:
        return str(with_season(self.group_label, self.slot["season"] if self.slot else 0))

    @property
    def is_over(self) -> bool:
        return self.status in (Status.FINISHED, Status.ABANDONED)

    @property
    def offers_review(self) -> bool:
        is_worth_it = self.is_over and self.round >= FIRST_REVIEWED_ROUND
        return is_worth_it and self.seq <= MOST_REVIEWED_ACTIONS

    @property
    def how_it_ended(self) -> str:
        return self.get_cause_display()

    @property
    def rolls(self) -> int:
        """The number of rolls in a turn. Lists show it, so damaged house rules mustn't raise."""
        stored = self.house_rules.get("rolls") if isinstance(self.house_rules, dict) else None
        return next((rolls for rolls in PACES if rolls == stored), 1)

    @property
    def pace(self) -> str:
        return str(PACES[self.rolls])

    @property
    def has_house_rules(self) -> bool:
        """Whether it has house rules besides its pace, which the pages show separately."""
        return bool(self.house_rules) and self.house_rules != {"rolls": self.rolls}

    @property
    def is_live(self) -> bool:
        """Whether its clock is one for people who stay at the page."""
        return bool(self.turn_time < LIVE_UNDER)

    @property
    def is_paused(self) -> bool:
        return self.paused_until is not None

    @property
    def is_played_on(self) -> bool:
        return bool(self.played_on_from_id or self.played_on_record)

    @property
    def counts_only_play(self) -> bool:
        """Whether castles, leaving, a sixth game in a day and playing on earn nothing."""
        return self.rating_rules >= ONLY_PLAY_COUNTS_FROM

    @property
    def dice_hash(self) -> str | None:
        """The hash of the dice's secret.

        None in a game played on from another, whose earlier dice this secret didn't give.
        """
        return None if self.is_played_on else dice_hash(bytes.fromhex(self.dice_secret))

    @property
    def dice_seed(self) -> str | None:
        """The secret, once it may be shown. Nothing but the dice may read `dice_secret`."""
        return self.dice_secret if self.is_over and not self.is_played_on else None
