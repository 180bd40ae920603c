"""The page for a new game, and the button that starts one at once."""

from django.contrib import messages
from django.core.exceptions import BadRequest
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from accounts.guests import account_required, signed_in_user, user_or_new_guest
from accounts.models import User
from accounts.rate_limits import RateLimited
from games.bots import LEVELS
from games.engine.cards import RESOURCES
from games.engine.errors import Refusal
from games.engine.setup import SEAT_COUNTS
from games.forms.new_game import NewGameForm
from games.maps import DEFAULT_MAP, built_in_maps, suggested_map
from games.models import Game
from games.models.game import DEFAULT_TURN, LONGEST_TURN
from games.selectors.lobby import untouched_bot_game
from games.selectors.maps import MapChoice, maps_for
from games.services import lobby

NEW_GAMES = lobby.NEW_GAMES


@require_http_methods(["GET", "HEAD", "POST"])
@account_required
def new_game(request: HttpRequest) -> HttpResponse:
    user = signed_in_user(request)
    maps = maps_for(user.pk)
    initial = {}
    if asked := maps.get(request.GET.get("map", "")):
        initial = {"map": asked.key, "seats": min(asked.suggested_for or asked.suits)}
    form = NewGameForm(request.POST or None, maps=maps, initial=initial)
    if form.is_valid():
        try:
            return redirect("game", _create(user, form.setup).pk)
        except (Refusal, RateLimited) as refusal:
            form.add_error(None, str(refusal))
    preview = _preview(maps, form["map"].value(), form["seats"].value())
    context = {"form": form, "resources": RESOURCES, **preview}
    return render(request, "games/lobby/new_game.html", context)


@require_safe
@account_required
def map_preview(request: HttpRequest) -> HttpResponse:
    maps = maps_for(request.user.pk)
    preview = _preview(maps, request.GET.get("map"), request.GET.get("seats"))
    return render(request, "games/lobby/_map_preview.html", preview)


@require_POST
def play_now(request: HttpRequest) -> HttpResponse:
    level = request.POST.get("level", LEVELS[0])
    if level not in LEVELS:
        raise BadRequest("There is no such bot.")
    user = user_or_new_guest(request)
    setup = lobby.Setup(
        bots=(level,),
        # Not the duel map, where a newcomer can lose their castle after one turn.
        board=built_in_maps()[DEFAULT_MAP],
        is_public=False,
        # Nobody is kept waiting, but a guest's game should expire before long.
        turn_time=DEFAULT_TURN if user.is_guest else LONGEST_TURN,
    )
    try:
        game = untouched_bot_game(user, level) or _create(user, setup)
    except Refusal as refusal:
        messages.error(request, refusal.message)
        return redirect("my_games")
    return redirect("game", game.pk)


@transaction.atomic
def _create(user: User, setup: lobby.Setup) -> Game:
    NEW_GAMES.spend(user.pk)
    return lobby.create_game(user, setup).game


def _preview(maps: dict[str, MapChoice], key: str | None, asked: object) -> dict[str, object]:
    seats = next((each for each in SEAT_COUNTS if str(each) == str(asked)), min(SEAT_COUNTS))
    return {"seats": seats, "choice": maps.get(key or "") or maps[suggested_map(seats)]}
