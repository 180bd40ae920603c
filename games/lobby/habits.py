"""Says how soon people usually move, for someone who is choosing a table."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from datetime import timedelta
from typing import Any

from django.db.models import Exists, OuterRef, Window
from django.db.models.functions import RowNumber

from games.models import Player
from games.models.game import LIVE_UNDER
from languages.messages import t
from languages.times import duration, rounded_up

RECENT_GAMES = 20
LEAST_TURNS = 5
MISSES_ONE_IN = 5  # turns, to be said to miss them often


def habits_of(players: Iterable[Player]) -> dict[int, str]:
    """Describes each user's pace, in one query.

    Anyone answers bots or a live clock at once, so those games don't count.
    """
    names = {player.user_id: player.name for player in players if player.user_id}
    company = Player.objects.filter(game=OuterRef("game"), user__isnull=False)
    seats = Player.objects.filter(
        Exists(company.exclude(pk=OuterRef("pk"))), user__in=names, seat__isnull=False
    )
    seats = seats.filter(game__turn_time__gte=LIVE_UNDER)
    recent = seats.annotate(age=Window(RowNumber(), partition_by="user", order_by="-pk"))
    rows = recent.filter(age__lte=RECENT_GAMES)
    by_user = defaultdict(list)
    for user, *row in rows.values_list("user", "turns_played", "missed_turns", "time_played"):
        by_user[user].append(row)
    habits = {user: _habit(names[user], theirs) for user, theirs in by_user.items()}
    return {user: habit for user, habit in habits.items() if habit}


def promptness(players: Sequence[Player], habits: Mapping[int, str], reader: int | None) -> str:
    """Gives a line for each player, except the reader and anyone who has hardly played."""
    return "\n".join(
        habits[player.user_id]
        for player in players
        if player.user_id and player.user_id != reader and player.user_id in habits
    )


def _habit(name: str, games: Sequence[Sequence[Any]]) -> str:
    played, missed, times = zip(*games, strict=True)
    turns, misses = sum(played), sum(missed)
    if turns + misses < LEAST_TURNS:
        return ""
    if not turns:
        return t("{name} often misses a turn.", name=name)
    usual = duration(rounded_up(sum(times, timedelta(0)) / turns))
    if misses * MISSES_ONE_IN >= turns + misses:
        return t(
            "{name} usually moves within {duration}, but often misses a turn.",
            name=name,
            duration=usual,
        )
    return t("{name} usually moves within {duration}.", name=name, duration=usual)
