"""A newcomer's one form, from a game's link to a seat."""

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from accounts import newcomers, sign_up
from accounts.address_confirmation import account_at
from accounts.guests import signed_in_user
from games.engine.errors import Refusal
from games.lobby import guest_seats, seating
from games.lobby.lost_seat_views import page_that_says_why
from games.lobby.waiting_room_views import game_address, link_key
from games.models import Game, Status
from games.store.access import visible_table
from games.store.held_seats import by_key, is_link


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def sit(request: HttpRequest, game_id: str) -> HttpResponse:
    """Takes a newcomer from a game's link to a seat, with one form."""
    key = link_key(request)
    room = game_address(game_id, key)
    try:
        game = visible_table(game_id, request.user.pk, key).game
        if request.method == "POST":
            return _sit(request, game, key, room)
    except (Http404, Game.DoesNotExist):
        if not key:
            raise Http404 from None
        # It may have filled while they typed, or their invitation was withdrawn.
        return redirect(page_that_says_why(request, game_id, key))
    except Refusal as refusal:
        messages.error(request, refusal.message)
    return redirect(room)


def _sit(request: HttpRequest, game: Game, key: str, room: str) -> HttpResponse:
    terms = request.POST.get("terms", "")
    if newcomers.is_known(request):  # from another tab
        seating.join(game.pk, signed_in_user(request), key, terms)
        return redirect("game", game.pk)
    if game.status == Status.OPEN and is_link(game, key):
        sign_up.admit(request)
    if not sign_up.is_open_to(request):
        return redirect_to_login(room)
    form = newcomers.NewcomerForm(request, request.POST)
    proven = form.is_valid() and _proven_address(game, key, form.cleaned_data["email"])
    if form.admit(lambda guest: seating.join(game.pk, guest, key, terms), is_proven=bool(proven)):
        if proven:
            guest_seats.confirm_invited(signed_in_user(request), proven)
        return redirect("game", game.pk)
    context = {"game": game, "key": key, "here": room, "newcomer": form, "terms_mark": terms}
    return render(request, "games/lobby/sit.html", context)


def _proven_address(game: Game, key: str, typed: str) -> str | None:
    """Gives the typed address if this key was mailed to it.

    An address with an account is never proven so, since mail gets forwarded.
    """
    mailed = by_key(game, key)
    return typed if mailed and mailed.address == typed and not account_at(typed) else None
