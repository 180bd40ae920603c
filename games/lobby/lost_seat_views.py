"""The page for someone who expects a seat in a game, and has none."""

from urllib.parse import urlencode

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.cache import add_never_cache_headers

from games.lobby.lost_seats import came_too_late, lost_seat
from games.models import Game, LostSeat
from games.store.access import may_see
from games.store.held_seats import is_link
from games.store.table import Table, load_table
from languages.messages import t


def no_seat_page(
    request: HttpRequest, game_id: str, key: str, table: Table | None = None
) -> HttpResponse | None:
    """Tells someone who lost a seat or came too late why they have none.

    Anyone else gets None, since they mustn't learn that the game exists.
    """
    try:
        table = table or load_table(game_id)
    except Game.DoesNotExist:
        return None
    game, user_id = table.game, request.user.pk
    if table.player_of(user_id):
        return None
    if table.has_started and may_see(table, user_id, key) and not is_link(game, key):
        return None  # they came to watch
    lost = lost_seat(game, user_id)
    if lost and lost.why != LostSeat.Why.STARTED:
        heading, why = t("You no longer have a seat here"), lost.get_why_display()
    elif not came_too_late(game, user_id, key):
        return None
    elif table.has_started:
        heading = t("This game is over") if game.is_over else t("This game is full")
        # Translators: "It" is the game.
        why = t("It started before you came.")
    elif may_see(table, user_id, key):  # its own page says more
        return None
    else:
        # Translators: "It" is the game.
        heading, why = t("This game is closed"), t("It was cancelled before it started.")
    context = {"game": game, "heading": heading, "why": why}
    response = render(request, "games/lobby/no_seat.html", context)
    add_never_cache_headers(response)
    return response


def page_that_says_why(request: HttpRequest, game_id: str, key: str) -> str:
    """Gives the address for someone whose key no longer opens a waiting room.

    It is alike whether or not the game exists.
    """
    if key.isalnum() and not no_seat_page(request, game_id, key):
        return reverse("mailed_invitation", args=[game_id, key])
    return reverse("game", args=[game_id]) + (f"?{urlencode({'key': key})}" if key else "")
