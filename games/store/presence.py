"""Who has a game's page open. This is kept only in the cache, for about a minute.

A game's sightings share a key, so that they cost one read. Of two writes at once one may be lost.
That player's page then learns that it isn't counted, and says again that it is there.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from datetime import timedelta
from typing import NamedTuple

from django.core.cache import cache
from django.db.models import Q
from django.utils import timezone

from games.models import Block, Game, Player

LASTS = timedelta(seconds=15)  # beyond its question, for a page that couldn't say that it left
_RENEWED_AFTER_SECONDS = 6


class Call(NamedTuple):
    """A page's word that its player is there, or has left."""

    game_id: str
    user_id: int
    is_here: bool = True
    held: float = 0  # the seconds for which it may now be silent
    revision: str | None = None  # the last that it has heard of


class Sighting(NamedTuple):
    at: float  # a timestamp
    seat: int | None  # None before the start
    shown_to: tuple[int, ...]  # users
    held: float = 0
    revision: str | None = None


def sightings(game_id: str) -> dict[int, Sighting]:
    """The recent sightings at a game, by user."""
    return _sightings_at([game_id]).get(game_id, {})


def _sightings_at(game_ids: Iterable[str]) -> dict[str, dict[int, Sighting]]:
    oldest, found = (timezone.now() - LASTS).timestamp(), {}
    for key, rows in cache.get_many({_key(game_id) for game_id in game_ids}).items():
        kept = ((user, Sighting(*row)) for user, row in rows.items())
        found[key.partition(":")[2]] = {u: each for u, each in kept if each.at + each.held > oldest}
    return found


def _key(game_id: str) -> str:
    return f"seen-at:{game_id}"


def is_looking(game: Game, user_id: int) -> bool:
    """Whether the user has the game's page open, and it isn't silent about a change.

    True also of someone who hides it from the others, so no page may show this.
    """
    own = sightings(game.pk).get(user_id)
    if own is None:
        return False
    return own.revision == str(game.revision) or own.at > (timezone.now() - LASTS).timestamp()


def is_yet_to_hear(game: Game, user_id: int) -> bool:
    """Whether the user's page has a question held that is older than the game's last change."""
    return user_id in sightings(game.pk) and not is_looking(game, user_id)


def company(readers: Sequence[tuple[str, int]]) -> list[str]:
    """For each game and user, the seats that they may see there, and "me" if they are counted."""
    found = _sightings_at(game_id for game_id, _ in readers)
    return [_seen_by(user, found[game]) if game in found else "" for game, user in readers]


def _seen_by(user_id: int, there: dict[int, Sighting]) -> str:
    seats = [str(s.seat) for s in there.values() if user_id in s.shown_to and s.seat is not None]
    return " ".join(sorted(seats) + ["me"] * (user_id in there))


def check_in(calls: Iterable[Call]) -> None:
    """Notes who is there and who has left, in at most two queries."""
    latest = {(call.game_id, call.user_id): call for call in calls}
    if not latest:
        return
    before = _sightings_at(game_id for game_id, _ in latest)
    recently = timezone.now().timestamp() - _RENEWED_AFTER_SECONDS
    kept = {
        (game_id, user_id): own
        for game_id, user_id in latest
        if (own := before.get(game_id, {}).get(user_id)) and own.at > recently
    }
    renewed = _new_sightings([who for who in latest.keys() - kept if latest[who].is_here])
    for who, call in latest.items():
        own = (kept.get(who) or renewed.get(who)) if call.is_here else None
        own = own and own._replace(held=call.held, revision=call.revision)
        if own != before.get(call.game_id, {}).get(call.user_id):
            _note(call.game_id, call.user_id, own)


def _note(game_id: str, user_id: int, sighting: Sighting | None) -> None:
    found = {
        user: each for user, each in (sightings(game_id) | {user_id: sighting}).items() if each
    }
    seconds = LASTS.total_seconds() + max((each.held for each in found.values()), default=0)
    cache.set(_key(game_id), {user: tuple(each) for user, each in found.items()}, seconds)


def _new_sightings(callers: list[tuple[str, int]]) -> dict[tuple[str, int], Sighting]:
    """Of those who have a seat.

    Hiding and blocking work both ways, and look the same as being away.
    """
    if not callers:
        return {}
    game_ids, user_ids = zip(*callers, strict=True)
    people = Player.objects.filter(game__in=game_ids, user__is_active=True)
    seats, willing = {}, defaultdict(set)
    for game, user, seat, shows in people.values_list(
        "game", "user", "seat", "user__shows_presence"
    ):
        seats[game, user] = seat
        if shows:
            willing[game].add(user)
    blocks = Block.objects.filter(Q(blocker__in=user_ids) | Q(blocked__in=user_ids))
    apart = set(map(frozenset, blocks.values_list("blocker", "blocked")))

    def shown_to(game: str, user: int) -> tuple[int, ...]:
        others = willing[game] - {user} if user in willing[game] else ()
        return tuple(other for other in others if {user, other} not in apart)

    now = timezone.now().timestamp()
    return {who: Sighting(now, seats[who], shown_to(*who)) for who in callers if who in seats}
