"""The game page for a reader who keeps several seats. Each page is drawn for one of them."""

import re
from typing import NamedTuple

from django.http import HttpRequest

from games.engine.errors import Malformed, Refusal
from games.models import Player
from games.store.acting import acting_player
from games.store.table import Table
from games.table.forms import read_whole

_POST_FORM = re.compile(r'<form\b[^>]*\bmethod="post"[^>]*>')


class KeptSeat(NamedTuple):
    seat: int
    name: str


def kept_seats(table: Table, player: Player | None) -> list[KeptSeat]:
    """The seats on the player's device. Empty for someone who plays only their own."""
    kept = table.kept_by(player.keeper_id) if player else []
    if not any(each.is_companion for each in kept):
        return []
    return [KeptSeat(each.seat_number, table.names[each.seat_number]) for each in kept]


def seat_asked_for(request: HttpRequest) -> int | None:
    data = request.POST if "as" in request.POST else request.GET
    if "as" not in data:
        return None
    try:
        return read_whole(data, "as", most=3)
    except Malformed:
        raise Malformed("That seat isn't yours.") from None


def player_asked_for(request: HttpRequest, table: Table) -> Player | None:
    """For pages beside the game's. With no seat named, it is the reader's own."""
    try:
        if (seat := seat_asked_for(request)) is None:
            return table.player_of(request.user.pk)
        return acting_player(table, request.user.pk, seat)
    except Refusal:
        return None


def with_seat(page: str, seat: int, *, in_links: bool) -> str:
    """Names the seat in every form, and in the page's links to itself.

    It is done to the finished page, since cached parts know no reader and no form may be missed.
    """
    page = _POST_FORM.sub(rf'\g<0><input type="hidden" name="as" value="{seat}">', page)
    return page.replace(' href="?', f' href="?as={seat}&amp;') if in_links else page
