"""Who has a game's page before them. It is kept in the cache, for seconds, and nowhere else.

A game's sightings share a key, so that a poll costs one read. Of two writes at once one may be
lost, and that player's next poll makes it good.
"""

from datetime import datetime, timedelta
from typing import NamedTuple

from django.core.cache import cache
from django.utils import timezone

LASTS = timedelta(seconds=15)  # for a page that couldn't say that it was leaving


class Sighting(NamedTuple):
    at: datetime
    seat: int | None  # None before the start
    shown_to: frozenset[int]  # users


def sightings(game_id: str) -> dict[int, Sighting]:
    """By user."""
    oldest = timezone.now() - LASTS
    kept = {user: Sighting(*row) for user, row in cache.get(_key(game_id), {}).items()}
    return {user: each for user, each in kept.items() if each.at > oldest}


def is_looking(game_id: str, user_id: int) -> bool:
    """True also of someone who hides it from the others, so no page may show this."""
    return user_id in sightings(game_id)


def note(game_id: str, user_id: int, sighting: Sighting | None) -> None:
    """None for someone who has left."""
    found = {**sightings(game_id), user_id: sighting}
    rows = {user: tuple(each) for user, each in found.items() if each}
    cache.set(_key(game_id), rows, LASTS.total_seconds())


def _key(game_id: str) -> str:
    return f"here:{game_id}"
