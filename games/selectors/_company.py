"""Which of a game's players may know that another is there."""

from datetime import timedelta

from django.utils import timezone

from games.models import Player
from games.selectors._blocks import shunned_ids
from games.store._presence import Sighting, note, sightings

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
    """Hiding and blocking work both ways, and look the same as being away."""
    people = Player.objects.filter(game=game_id, user__is_active=True)
    rows = list(people.values_list("user", "seat", "user__shows_presence"))
    seats = {user: seat for user, seat, _ in rows}
    if user_id not in seats:
        return None
    willing = {user for user, _, shows in rows if shows}
    others = willing - {user_id} if user_id in willing else set()
    shown_to = others and others - shunned_ids(user_id)
    return Sighting(timezone.now(), seats[user_id], frozenset(shown_to))
