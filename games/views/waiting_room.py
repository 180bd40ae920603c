"""A game before its start, and the ways into and out of one."""

from collections.abc import Callable
from functools import wraps
from typing import Any
from urllib.parse import urlencode

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.cache import add_never_cache_headers
from django.utils.crypto import constant_time_compare
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import HttpResponseClientRedirect

from accounts import _newcomers, sign_up
from accounts.links import site_link
from accounts.models import User
from domination_site._htmx import HtmxRequest
from games.engine.errors import Refusal
from games.forms.new_game import PURCHASE_LABELS
from games.models import Game, Status
from games.selectors._blocks import is_kept_out
from games.selectors.access import visible_table
from games.selectors.lobby import recent_opponents
from games.services import invitations, lobby
from games.services.locking import OPEN_FOR
from games.store.boards import board_of, rules_of
from games.store.table import Table

_Step = Callable[[HttpRequest, User, Table], HttpResponse]
_MISSPELT = "misspelt_invitee"  # in the session: the game, the name and the refusal


def waiting_room(request: HttpRequest, table: Table, refusal: str = "") -> HttpResponse:
    """The page of a game that never started. The caller has checked that the reader may see it."""
    game, user, key = table.game, request.user, _key(request)
    rules, seats = rules_of(game), _seats(request, table)
    is_member = _newcomers.is_known(request)
    if not is_member and game.status == Status.OPEN and constant_time_compare(key, game.invite_key):
        sign_up.admit(request)
    invitee = ""
    if request.session.get(_MISSPELT, [None])[0] == game.pk:
        _, invitee, refusal = request.session.pop(_MISSPELT)
    context = {
        **seats,
        "board": board_of(game.map_id),
        "round_limit": rules.round_limit,
        "house_prices": [
            (name, rules.costs.of(purchase))
            for purchase, (name, _) in PURCHASE_LABELS.items()
            if purchase in rules.house_prices
        ],
        "has_company": sum(not player.bot for player in table.players) > 1,
        "closes_at": game.created_at + OPEN_FOR,
        "is_member": is_member,
        "is_kept_out": is_kept_out(table, user.pk),
        "newcomer": _newcomers.NewcomerForm(request) if _newcomers.is_welcome(request) else None,
        "here": _address(game.pk, key),
        "refusal": refusal,
        "invitee": invitee,
    }
    if seats["me"] and isinstance(user, User):
        context["link"] = f"{site_link('game', game.pk)}?key={game.invite_key}"
        context["opponents"] = recent_opponents(user)
    response = render(request, "games/lobby/waiting_room.html", context)
    add_never_cache_headers(response)
    return response


@require_safe
@never_cache
def poll_seats(request: HtmxRequest, game_id: str) -> HttpResponse:
    move_on = HttpResponseClientRedirect(_address(game_id, _key(request)))
    try:
        table = visible_table(game_id, request.user.pk, _key(request))
    except Http404:
        if request.htmx:  # it filled up without them, or they are signed out
            return move_on
        raise
    if table.game.status != Status.OPEN:
        return move_on
    if request.GET.get("revision") == str(table.game.revision):
        return HttpResponse(status=204)
    return render(request, "games/lobby/_seats.html", _seats(request, table))


def _lobby_step(step: _Step) -> Callable[..., HttpResponse]:
    """A POST by someone who may see the game. A refusal, or a lapsed sign-in, leads back to it."""

    @require_POST
    @wraps(step)
    def view(request: HttpRequest, game_id: str) -> HttpResponse:
        key, user = _key(request), request.user
        table = visible_table(game_id, user.pk, key)
        if not isinstance(user, User):
            return redirect_to_login(_address(game_id, key))
        try:
            return step(request, user, table)
        except Game.DoesNotExist:  # it started, and so became hidden, a moment ago
            raise Http404 from None
        except Refusal as refusal:
            messages.error(request, refusal.message)
            return redirect(_address(game_id, key))

    return view


@_lobby_step
def join(request: HttpRequest, user: User, table: Table) -> HttpResponse:
    if not _newcomers.is_known(request):  # no mail could call them to their turn
        here = _address(table.game.pk, _key(request))
        return redirect_to_login(
            here, reverse("confirm_seat" if user.is_named else "account_signup")
        )
    lobby.join(table.game.pk, user, _key(request))
    return redirect("game", table.game.pk)


@_lobby_step
def leave(request: HttpRequest, user: User, table: Table) -> HttpResponse:
    lobby.leave(table.game.pk, user)
    messages.success(request, "You have left the game.")
    return redirect("my_games")


@_lobby_step
def cancel(request: HttpRequest, user: User, table: Table) -> HttpResponse:
    lobby.cancel(table.game.pk, user)
    messages.success(request, "The game is cancelled.")
    return redirect("my_games")


@_lobby_step
def invite(request: HttpRequest, user: User, table: Table) -> HttpResponse:
    name = request.POST.get("name", "").strip()
    try:
        invitations.invite(table.game.pk, user, name)
    except Refusal as refusal:
        if refusal.code != "no_such_player":
            raise
        # Shown beside the name, to be corrected.
        request.session[_MISSPELT] = [table.game.pk, name.replace("\0", " "), refusal.message]
    else:
        messages.success(request, f"{name} is invited.")
    return redirect("game", table.game.pk)


@_lobby_step
def decline(request: HttpRequest, user: User, table: Table) -> HttpResponse:
    invitations.decline(table.game.pk, user)
    messages.success(request, "You have declined the invitation.")
    return redirect("my_games")


@_lobby_step
def rematch(request: HttpRequest, user: User, table: Table) -> HttpResponse:
    return redirect("game", invitations.rematch(table.game.pk, user).game.pk)


def _seats(request: HttpRequest, table: Table) -> dict[str, Any]:
    game, me = table.game, table.player_of(request.user.pk)
    asked = game.invitations.select_related("invitee", "inviter").order_by("pk")
    pending = [each for each in asked if not table.player_of(each.invitee_id)]
    return {
        "game": game,
        "players": table.players,
        "free_seats": range(game.seats - len(table.players)),
        "me": me,
        "key": _key(request),
        "invitations": pending if me else [],
        "my_invitation": next((each for each in pending if each.invitee == request.user), None),
    }


def _key(request: HttpRequest) -> str:
    return request.POST.get("key") or request.GET.get("key", "")


def _address(game_id: str, key: str) -> str:
    return reverse("game", args=[game_id]) + (f"?{urlencode({'key': key})}" if key else "")
