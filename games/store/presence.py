"""Who has a game's page open. This is kept only in the cache, for a few seconds.

A game's sightings share a key, so that a poll costs one read. Of two writes at once one may be
lost, and that player's next poll makes it good.
"""

from datetime import datetime, timedelta
from typing import NamedTuple

from django.core.cache import cache
from django.utils import timezone

from games.models import Player
from games.store.access import blocked_either_way_ids

LASTS = timedelta(seconds=15)  # for a page that couldn't say that it was leaving


class Sighting(NamedTuple):
    at: datetime
    seat: int | None  # None before the start
    shown_to: frozenset[int]  # users


def sightings(game_id: str) -> dict[int, Sighting]:
    """The recent sightings at a game, by user."""
    oldest = timezone.now() - LASTS
    kept = {user: Sighting(*row) for user, row in cache.get(_key(game_id), {}).items()}
    return {user: each for user, each in kept.items() if each.at > oldest}


def is_looking(game_id: str, user_id: int) -> bool:
    """Whether the user has the game's page open.

    True also of someone who hides it from the others, so no page may show this.
    """
    return user_id in sightings(game_id)


def note(game_id: str, user_id: int, sighting: Sighting | None) -> None:
    """Records a sighting of the user, or with None that they have left."""
    found = {**sightings(game_id), user_id: sighting}
    rows = {user: tuple(each) for user, each in found.items() if each}
    cache.set(_key(game_id), rows, LASTS.total_seconds())


def _key(game_id: str) -> str:
    return f"here:{game_id}"


_RENEWED_AFTER = timedelta(seconds=6)


def check_in(game_id: str, user_id: int, is_here: bool = True) -> list[int]:
    """Notes whether the user is at the table, and gives the other seats that they may see there."""
    found = sightings(game_id)
    own = found.get(user_id)
    if not is_here:
        if own:
            note(game_id, user_id, None)
    elif own is None or timezone.now() - own.at > _RENEWED_AFTER:
        note(game_id, user_id, _sighting(game_id, user_id))
    seats = (each.seat for each in found.values() if user_id in each.shown_to)
    return sorted(seat for seat in seats if seat is not None)


def _sighting(game_id: str, user_id: int) -> Sighting | None:
    """A new sighting of the user.

    Hiding and blocking work both ways, and look the same as being away.
    """
    people = Player.objects.filter(game=game_id, user__is_active=True)
    rows = list(people.values_list("user", "seat", "user__shows_presence"))
    seats = {user: seat for user, seat, _ in rows}
    if user_id not in seats:
        return None
    willing = {user for user, _, shows in rows if shows}
    others = willing - {user_id} if user_id in willing else set()
    shown_to = others and others - blocked_either_way_ids(user_id)
    return Sighting(timezone.now(), seats[user_id], frozenset(shown_to))
