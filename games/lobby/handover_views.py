"""The pages that give a link to a stand-in's or a companion's seat, and the one that it opens."""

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
from games.lobby import companion_handovers, handovers
from games.lobby.hosting_views import posted_number
from games.lobby.waiting_room_views import link_key
from games.models import Game
from games.store.access import visible_table
from games.store.seats import handover_under_way, seats_to_hand_over
from games.store.table import Table, load_table
from languages.messages import t


@require_http_methods(["GET", "HEAD", "POST"])
@login_required
def hand_over(request: HttpRequest, game_id: str) -> HttpResponse:
    user = signed_in_user(request)
    table = visible_table(game_id, user.pk)
    kept = sorted(table.kept_by(user.pk), key=lambda each: not each.is_person_playing)
    if (me := next(iter(kept), None)) is None:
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
@login_required
def give_seat(request: HttpRequest, game_id: str) -> HttpResponse:
    """Shows an owner the link to a companion's seat. A POST cancels their links."""
    user = signed_in_user(request)
    table = visible_table(game_id, user.pk)
    if not table.kept_by(user.pk):
        raise Http404("You have no seat in this game.")
    if request.method == "POST":
        companion_handovers.cancel_links(game_id, user)
        messages.success(request, t("The links that you sent no longer work."))
        return redirect("game", game_id)
    context: dict[str, object] = {"game": table.game}
    if seats := companion_handovers.seats_to_give(table, user.pk):
        player, *others = sorted(seats, key=lambda each: str(each.seat) != request.GET.get("seat"))
        link = f"{site_link('take_over', game_id)}?key={companion_handovers.link_key(player)}"
        context |= {"player": player, "others": others, "link": link}
    return render(request, "games/lobby/give_seat.html", context)


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def take_over(request: HttpRequest, game_id: str) -> HttpResponse:
    user, key = request.user, link_key(request)
    try:
        table = load_table(game_id)
    except Game.DoesNotExist:
        return _seat_gone(request)
    if table.kept_by(user.pk):
        return redirect("game", game_id)
    if (player := handovers.seat_on_offer(table, key)) is None:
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
                messages.success(request, t("The seat is yours."))
                return redirect("game", game_id)
        except Game.DoesNotExist:
            return _seat_gone(request)
        except Refusal as refusal:
            messages.error(request, refusal.message)
            return redirect(here)
    context = {
        "game": table.game,
        "state": table.state,
        "player": player,
        "others": [each for each in table.players if each is not player],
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
        "heading": t("This seat is no longer on offer"),
        "why": t("Someone has taken it, or the players have cancelled the link."),
    }
    return render(request, "games/lobby/no_seat.html", context, status=404)
