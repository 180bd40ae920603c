"""The page on which players agree to hand a stand-in's seat over, and the one its link opens."""

from functools import partial
from urllib.parse import urlencode

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.contrib.auth.views import redirect_to_login
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from accounts import newcomers, sign_up
from accounts.guests import signed_in_user
from accounts.links import site_link
from games.engine.errors import Refusal
from games.lobby import handovers
from games.lobby.hosting_views import posted_number
from games.lobby.waiting_room_views import link_key
from games.models import Game
from games.store.access import key_matches, visible_table
from games.store.seats import handover_under_way, seats_to_hand_over
from games.store.table import Table, load_table


@require_http_methods(["GET", "HEAD", "POST"])
@login_required
def hand_over(request: HttpRequest, game_id: str) -> HttpResponse:
    user = signed_in_user(request)
    table = visible_table(game_id, user.pk)
    if (me := table.player_of(user.pk)) is None:
        raise Http404("You have no seat in this game.")
    if request.method == "POST":
        try:
            if "refuse" in request.POST:
                handovers.refuse(game_id, user)
                return redirect("game", game_id)
            handovers.agree(game_id, user, posted_number(request, "seat"))
        except Refusal as refusal:
            messages.error(request, refusal.message)
        return redirect("hand_over", game_id)
    game = table.game
    context = {"game": game, "me": me, "link": ""}
    if me.is_person_playing:
        context["seats"] = seats_to_hand_over(game, table.players)
        context["handover"] = handover = handover_under_way(game, table.players)
        if handover and handover.key:
            context["link"] = f"{site_link('take_over', game_id)}?key={handover.key}"
    return render(request, "games/lobby/hand_over.html", context)


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def take_over(request: HttpRequest, game_id: str) -> HttpResponse:
    user, key = request.user, link_key(request)
    try:
        table = load_table(game_id)
    except Game.DoesNotExist:
        return _seat_gone(request)
    if table.player_of(user.pk):
        return redirect("game", game_id)
    handover = handover_under_way(table.game, table.players)
    if handover is None or not key_matches(key, handover.key):
        return _seat_gone(request)
    here = f"{request.path}?{urlencode({'key': key})}"
    if not (is_member := newcomers.is_known(request)):
        sign_up.admit(request)
    newcomer = None
    if not is_member and sign_up.is_open_to(request):
        newcomer = newcomers.NewcomerForm(request, request.POST or None)
    if request.method == "POST":
        if not (is_member or newcomer):
            return redirect_to_login(here)
        try:
            if _take(request, game_id, newcomer):
                messages.success(request, "The seat is yours.")
                return redirect("game", game_id)
        except Game.DoesNotExist:
            return _seat_gone(request)
        except Refusal as refusal:
            messages.error(request, refusal.message)
            return redirect(here)
    context = {
        "game": table.game,
        "state": table.state,
        "player": handover.player,
        "others": [each for each in table.players if each is not handover.player],
        "key": key,
        "here": here,
        "is_member": is_member,
        "newcomer": newcomer,
    }
    return render(request, "games/lobby/take_over.html", context)


def _take(
    request: HttpRequest, game_id: str, newcomer: newcomers.NewcomerForm | None
) -> Table | None:
    """Seats the visitor. Gives None if the newcomer's form has errors."""
    take = partial(handovers.take, game_id, key=link_key(request))
    return newcomer.admit(take) if newcomer else take(signed_in_user(request))


def _seat_gone(request: HttpRequest) -> HttpResponse:
    """Shows that the seat is gone, alike for a used link, a wrong one and a missing game."""
    context = {
        "heading": "This seat is no longer on offer",
        "why": "Someone has taken it, or the players have cancelled the link.",
    }
    return render(request, "games/lobby/no_seat.html", context, status=404)
