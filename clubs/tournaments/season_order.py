"""Orders a season's entrants for the draw of its divisions."""

from collections.abc import Mapping
from typing import NamedTuple

from clubs.models import Tournament
from clubs.tournaments.queries import last_season
from clubs.tournaments.standings import standings
from games.models import Career


class Ladder(NamedTuple):
    """Where a season's entrants stand, by the ids of users, since an entry is for one season."""

    before: list[list[int]]  # last season's divisions, best first
    moved: dict[int, int]  # as its tables and mails said
    playing: list[int]  # the highest rating first


def ladder(season: Tournament, users: Mapping[int, int]) -> Ladder:
    """Returns where the entrants stand. `users` maps each entry's id to its user's."""
    last = last_season(season)
    divisions = [division.rows for division in standings(last).pools] if last else []
    careers = Career.objects.filter(user__in=list(users.values()), rating__isnull=False)
    rated = careers.order_by("-rating", "user").values_list("user", flat=True)
    return Ladder(
        [[row.user_id for row in rows] for rows in divisions],
        {row.user_id: row.move for rows in divisions for row in rows},
        list(dict.fromkeys([*rated, *users.values()])),
    )
