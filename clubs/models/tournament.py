"""Stores a tournament, its entrants and its draw. Standings follow from the games."""

from datetime import timedelta
from functools import cached_property

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.utils import timezone

from accounts.text_direction import plain
from clubs.models.club import Club
from games.engine.board import Board, translated_map_name
from games.engine.board_format import read_board
from games.engine.rules import Rules, read_rules
from games.models import Game
from games.models.game import new_game_id
from games.models.schedule import with_season
from languages.messages import Message
from languages.speaking import in_english

MAX_NAME_LENGTH = 40
MAX_ENTRANTS = 500
MAX_POOL_SIZE = {2: 13, 3: 24, 4: 24}  # by the seats at a table
MAX_ORGANISED = 50  # by one user, and not yet over
USUAL_WAIT = timedelta(days=7)  # for the start
LONGEST_WAIT = timedelta(days=180)
BETWEEN_SEASONS = timedelta(days=7)
LAST_CALL = timedelta(days=2)  # before a season starts
MAX_EMPTY_SEASONS = 3  # in a row, after which a league stops
GROUP_PREFIX = "tournament:"


class League(models.Model):
    """A chain of tournaments, its seasons. Each takes its terms from the one before."""

    stopped_at = models.DateTimeField(null=True, blank=True, help_text="No further season opens")

    def __str__(self) -> str:
        return f"League {self.pk}"


class Tournament(models.Model):
    class Status(models.TextChoices):
        OPEN = "open"
        STARTING = "starting"  # drawn, but some games have yet to be made
        RUNNING = "running"
        FINISHED = "finished"
        CANCELLED = "cancelled"

    class CalledOff(models.TextChoices):
        TOO_FEW = "too_few", "too few players entered"
        ORGANISER = "organiser", "its organiser cancelled it"
        STAFF = "staff", "the site’s staff ended it"
        CLUB_CLOSED = "club_closed", "its club was closed"

    id = models.CharField(primary_key=True, max_length=16, default=new_game_id, editable=False)
    name = models.CharField(max_length=MAX_NAME_LENGTH)
    organiser = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    club = models.ForeignKey(
        Club, models.PROTECT, null=True, blank=True, related_name="tournaments"
    )
    league = models.ForeignKey(
        League, models.PROTECT, null=True, blank=True, related_name="seasons", db_index=False
    )
    season = models.PositiveIntegerField(default=0, help_text="From 1, in a league")

    seats = models.PositiveSmallIntegerField()
    # Its own copy, since a MapCopy is removed while no game or collection uses it.
    map_data = models.JSONField()
    map_name = models.CharField(max_length=80)
    house_rules = models.JSONField(default=dict, blank=True)
    rules_version = models.PositiveSmallIntegerField()
    turn_time = models.DurationField()
    pool_size = models.PositiveSmallIntegerField(null=True, blank=True, help_text="At most")
    has_final = models.BooleanField(default=False)
    table_rules = models.PositiveSmallIntegerField(
        default=2, help_text="Under 1, an entrant scores even without a move"
    )

    status = models.CharField(max_length=16, choices=Status, default=Status.OPEN)
    called_off_because = models.CharField(max_length=16, choices=CalledOff, blank=True)
    created_at = models.DateTimeField(default=timezone.now)
    starts_at = models.DateTimeField()
    pools_end_at = models.DateTimeField()
    ends_at = models.DateTimeField(help_text="At the latest")
    final_drawn_at = models.DateTimeField(
        null=True, blank=True, help_text="Leaving after this changes no pool's table"
    )
    ended_at = models.DateTimeField(null=True, blank=True)
    due_at = models.DateTimeField(null=True, blank=True, help_text="When it next needs attention")

    class Meta:
        indexes = [
            models.Index(
                fields=["due_at"], condition=Q(due_at__isnull=False), name="tournament_due"
            )
        ]
        constraints = [
            models.UniqueConstraint(fields=["league", "season"], name="season_once"),
            models.CheckConstraint(
                name="live_tournament_is_due",
                condition=Q(due_at__isnull=False) | Q(status__in=["finished", "cancelled"]),
            ),
        ]

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return f"/tournaments/{self.pk}/"

    @property
    def title(self) -> str:
        """Its name in English, for programs and staff."""
        with in_english():
            return plain(self.display_name)

    @property
    def full_name(self) -> str | Message:
        """Its name for a notice, whose reader's language isn't known yet."""
        return with_season(self.name, self.season)

    @property
    def display_name(self) -> str:
        return str(self.full_name)

    @property
    def group(self) -> str:
        """Returns the `Game.group` of its games."""
        return f"{GROUP_PREFIX}{self.pk}"

    @property
    def is_over(self) -> bool:
        return self.status in (self.Status.FINISHED, self.Status.CANCELLED)

    @property
    def translated_map_name(self) -> str:
        return translated_map_name(self.map_data.get("id", ""), self.map_name)

    @cached_property
    def board(self) -> Board:
        return read_board(self.map_data)

    @property
    def rules(self) -> Rules:
        return read_rules(self.house_rules, self.rules_version)


class Entry(models.Model):
    class Left(models.TextChoices):
        WITHDREW = "withdrew", "Withdrew"
        ACCOUNT_CLOSED = "account_closed", "Account closed"
        LEFT_CLUB = "left_club", "Left the club"
        NO_ROOM = "no_room", "In too many games"

    tournament = models.ForeignKey(
        Tournament, models.CASCADE, related_name="entries", db_index=False
    )
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="entries")
    entered_at = models.DateTimeField(default=timezone.now)
    left_at = models.DateTimeField(null=True, blank=True)
    left_because = models.CharField(max_length=16, choices=Left, blank=True)
    lot = models.PositiveSmallIntegerField(
        default=0, help_text="The last tie-break: the lower is ahead. 0 if none was drawn"
    )
    won = models.BooleanField(default=False, help_text="Copied from the standings, for profiles")

    class Meta:
        verbose_name_plural = "entries"
        constraints = [models.UniqueConstraint(fields=["tournament", "user"], name="entered_once")]

    def __str__(self) -> str:
        return f"{self.user} in {self.tournament}"


class Pool(models.Model):
    """A pool, a league's division or the final."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="pools", db_index=False)
    number = models.PositiveSmallIntegerField(help_text="From 1; the final's comes last")
    is_final = models.BooleanField(default=False)
    members = models.JSONField(help_text="The ids of its entries")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["tournament", "number"], name="pool_once")]

    def __str__(self) -> str:
        return f"Pool {self.number} of {self.tournament}"


class Fixture(models.Model):
    """One game of a pool's schedule."""

    pool = models.ForeignKey(Pool, models.CASCADE, related_name="fixtures", db_index=False)
    number = models.PositiveSmallIntegerField(help_text="From 1")
    lineup = models.JSONField(help_text="The ids of its entries, by seat")
    game = models.OneToOneField(
        Game, models.PROTECT, null=True, blank=True, related_name="+", help_text="Once it is made"
    )

    class Meta:
        constraints = [models.UniqueConstraint(fields=["pool", "number"], name="fixture_once")]

    def __str__(self) -> str:
        return f"Game {self.number} of {self.pool}"
