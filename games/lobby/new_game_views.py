"""The page for a new game, and the button that starts one at once."""

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from accounts import newcomers
from accounts.guests import signed_in_user, user_or_new_guest
from accounts.models import User
from accounts.rate_limits import RateLimited
from games.bots import LEVELS
from games.engine.errors import Refusal
from games.engine.setup import SEAT_COUNTS
from games.lobby import seating
from games.lobby.forms import NewGameForm, OwnGameForm
from games.lobby.lists import untouched_bot_game
from games.lobby.maps import maps_offered
from games.maps import built_in_maps, suggested_map
from games.models import Game
from games.models.game import DEFAULT_TURN, LONGEST_TURN
from games.models.setup import Setup

_FIRST_BOT = LEVELS[0]


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache  # or Back shows a form whose stamp is spent, and it leads to the earlier game
@newcomers.welcomed
def new_game(request: HttpRequest) -> HttpResponse:
    maps = maps_offered(request)
    newcomer = None
    if not newcomers.is_known(request):
        newcomer = newcomers.NewcomerForm(request, request.POST or None)
    initial = {}
    if asked := maps.get(request.GET.get("map", "")):
        initial = {"map": asked.key, "seats": asked.usual_seats}
    if request.GET.get("access") == "open":
        initial["access"] = "open"
    form = OwnGameForm(request.POST or None, maps=maps, initial=initial)
    if form.is_valid():
        try:
            if newcomer is None:
                return redirect("game", _create(signed_in_user(request), form.setup).pk)
            if game := newcomer.admit(lambda guest: _create(guest, form.setup)):
                return redirect("game", game.pk)
        except (Refusal, RateLimited) as refusal:
            form.add_error(None, str(refusal))
    context = {"form": form, "newcomer": newcomer, **preview_context(form)}
    return render(request, "games/lobby/new_game.html", context)


@require_safe
@newcomers.welcomed
def map_preview(request: HttpRequest) -> HttpResponse:
    form = NewGameForm(request.GET, maps=maps_offered(request))
    return render(request, "games/lobby/_pace_estimates.html", preview_context(form))


@require_POST
def play_now(request: HttpRequest) -> HttpResponse:
    user = user_or_new_guest(request)
    setup = Setup(
        bots=(_FIRST_BOT,),
        board=built_in_maps()[suggested_map(2)],
        is_public=False,
        # Nobody is kept waiting, but a guest's game should expire before long.
        turn_time=DEFAULT_TURN if user.is_guest else LONGEST_TURN,
    )
    try:
        game = untouched_bot_game(user, _FIRST_BOT) or _create(user, setup)
    except Refusal as refusal:
        messages.error(request, refusal.message)
        return redirect("my_games")
    return redirect("game", game.pk)


@transaction.atomic
def _create(user: User, setup: Setup) -> Game:
    game = seating.create_game(user, setup).game
    seating.NEW_GAMES.spend(user)
    return game


def preview_context(form: NewGameForm) -> dict[str, object]:
    asked = form["seats"].value()
    seats = next((each for each in SEAT_COUNTS if str(each) == str(asked)), min(SEAT_COUNTS))
    choice = form.maps.get(form["map"].value() or "") or form.maps[suggested_map(seats)]
    return {"seats": seats, "choice": choice, "estimates": form.estimates_on(choice, seats)}
