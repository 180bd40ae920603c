"""The order in which a season's entrants fill its divisions."""

from collections.abc import Mapping
from typing import NamedTuple

from clubs.models import Tournament
from clubs.selectors._standings import standings
from clubs.selectors._tournaments import last_season
from games.models import Career


class Ladder(NamedTuple):
    order: list[int]  # of entries, from the top
    earned: dict[int, int]  # a division above the bottom one, by entry
    returning: frozenset[int]


def ladder(season: Tournament, users: Mapping[int, int]) -> Ladder:
    """Last season's players as it left them, then newcomers by rating. `users` is by entry."""
    before = last_season(season)
    divisions = standings(before).pools if before else []
    entries = {user: entry for entry, user in users.items()}
    due = {
        entries[row.user_id]: division.number - row.move
        for division in divisions
        for row in division.rows
        if row.user_id in entries
    }
    careers = Career.objects.filter(user__in=list(entries), rating__isnull=False)
    best_first = careers.order_by("-rating", "user").values_list("user", flat=True)
    order = [*sorted(due, key=due.__getitem__), *(entries[user] for user in best_first), *users]
    # The bottom division promises nothing, or it could never be split as the league grows.
    earned = {entry: number for entry, number in due.items() if number < len(divisions)}
    return Ladder(list(dict.fromkeys(order)), earned, frozenset(due))
