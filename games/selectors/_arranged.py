"""What an app above reads of the games that it arranged."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from django.db.models import QuerySet

from games.models import Game, Player, Status
from games.selectors._audiences import is_in_audience
from games.selectors.lobby import _joinable


class Placing(NamedTuple):
    user_id: int
    seat: int
    place: int  # shared by those still in when another conquers the board
    left: bool  # went out, or lost the seat to a stand-in


def places_in(games: QuerySet[Game] | Iterable[str]) -> dict[str, list[Placing]]:
    """Of those that were played and have ended, by seat. One query."""
    placed = Player.objects.filter(game__in=games, user__isnull=False, place__isnull=False)
    rows = placed.order_by("seat").values_list("game", "user", "seat", "place", "left_order")
    found = defaultdict(list)
    for game_id, user_id, seat, place, left_order in rows:
        found[game_id].append(Placing(user_id, seat or 0, place or 0, left_order is not None))
    return dict(found)


def open_tables(audience: str, user_id: int | None) -> QuerySet[Game]:
    """Those with a seat for the user, and those that they host. None for an outsider."""
    if not is_in_audience(user_id, audience):
        return Game.objects.none()
    tables = Game.objects.filter(status=Status.OPEN, audience=audience)
    joinable = tables.filter(pk__in=_joinable(tables, user_id).values("pk"))
    return (joinable | tables.filter(creator=user_id)).order_by("-created_at")


def games_of(audience: str) -> QuerySet[Game]:
    """The started ones, newest first. The caller checks that the reader is in the audience."""
    games = Game.objects.filter(audience=audience, started_at__isnull=False).exclude(audience="")
    return games.order_by("-started_at", "pk")
