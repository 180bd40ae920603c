"""The waiting room, which is a game's page before its start, and the ways into and out of it."""

from collections.abc import Callable
from functools import partial, wraps
from typing import Any
from urllib.parse import urlencode

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.cache import add_never_cache_headers
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe
from django_htmx.http import HttpResponseClientRedirect

from accounts import newcomers, sign_up
from accounts.address_confirmation import account_at
from accounts.guests import signed_in_user
from accounts.links import site_link
from accounts.models import User
from games.bots import LEVELS
from games.engine.errors import Refusal
from games.engine.rule_differences import rule_differences
from games.engine.setup import seat_counts
from games.engine.terms import bot_name
from games.lobby import game_settings, guest_seats, invitation_views, invitations, seating
from games.lobby.companions import brought_before, names_in
from games.lobby.lost_seat_views import no_seat_page, page_that_says_why
from games.models import Game, LostSeat, Player, Status
from games.models.limits import OPEN_FOR
from games.play.chat import chat_context
from games.play.seat_notice_text import for_pages
from games.play.settings_text import changes_in_words
from games.store.access import hosts_without_seat, is_kept_out, visible_table
from games.store.boards import board_of, rules_of
from games.store.held_seats import by_key, is_link
from games.store.private_messages import seats_enough_people
from games.store.seats import keepers
from games.store.table import Table
from languages.messages import t
from web.drafts import take_draft
from web.htmx import HtmxRequest

_Step = Callable[[HttpRequest, User, Table], HttpResponse]


def waiting_room(request: HttpRequest, table: Table, refusal: str = "") -> HttpResponse:
    """Shows a game that hasn't started. The caller has checked that the reader may see it."""
    game, user, key = table.game, request.user, link_key(request)
    seats = _seats(request, table)
    is_member = newcomers.is_known(request)
    if not is_member and game.status == Status.OPEN and is_link(game, key):
        sign_up.admit(request)
    context = {
        **seats,
        "closes_at": game.created_at + OPEN_FOR,
        "is_member": is_member,
        "is_kept_out": is_kept_out(table, user.pk),
        "newcomer": invitation_views.newcomer_form(request, game, key),
        "here": game_address(game.pk, key),
        "refusal": refusal,
        "brought": ", ".join(brought_before(game, user.pk)),
    }
    if (seats["me"] or seats["is_seatless_host"]) and isinstance(user, User):
        context["link"] = f"{site_link('game', game.pk)}?key={game.invite_key}"
        context["draft"] = take_draft(request, game.pk)
        context |= invitation_views.field_context(request, table, user)
    response = render(request, "games/lobby/waiting_room.html", context)
    add_never_cache_headers(response)
    return response


@require_safe
@never_cache
def poll_seats(request: HtmxRequest, game_id: str) -> HttpResponse:
    move_on = HttpResponseClientRedirect(game_address(game_id, link_key(request)))
    try:
        table = visible_table(game_id, request.user.pk, link_key(request))
    except Http404:
        if request.htmx:  # it filled up without them, or they are signed out
            return HttpResponseClientRedirect(
                page_that_says_why(request, game_id, link_key(request))
            )
        raise
    if table.game.status != Status.OPEN:
        return move_on
    is_seated = table.player_of(request.user.pk) is not None
    if request.GET.get("seated") not in (None, str(int(is_seated))):  # all of the page differs
        return move_on
    if "revision" in request.GET:  # a page from before an upgrade, which lacks follow.js
        return move_on
    has_other_map = request.GET.get("map") not in (None, str(table.game.map_id))
    context = _seats(request, table) | {"is_poll": True, "has_other_map": has_other_map}
    return render(request, "games/lobby/_room_update.html", context)


def lobby_step(step: _Step) -> Callable[..., HttpResponse]:
    """Makes a view for a POST by someone who may see the game.

    A refusal, or a lapsed sign-in, leads back to the game.
    """

    @require_POST
    @wraps(step)
    def view(request: HttpRequest, game_id: str) -> HttpResponse:
        key, user = link_key(request), request.user
        try:
            table = visible_table(game_id, user.pk, key)
            if not isinstance(user, User):
                return redirect_to_login(game_address(game_id, key))
            return step(request, user, table)
        except (Http404, Game.DoesNotExist):  # it may have started since their page was drawn
            if no_seat_page(request, game_id, key):
                return redirect(game_address(game_id, key))
            raise Http404 from None
        except Refusal as refusal:
            messages.error(request, refusal.message)
            return redirect(game_address(game_id, key))

    return view


@lobby_step
def join(request: HttpRequest, user: User, table: Table) -> HttpResponse:
    if not newcomers.is_known(request):  # no mail could call them to their turn
        here = game_address(table.game.pk, link_key(request))
        return redirect_to_login(
            here, reverse("confirm_seat" if user.is_named else "account_signup")
        )
    terms = request.POST.get("terms", "")
    seating.join(table.game.pk, user, link_key(request), terms, _brought(request))
    return redirect("game", table.game.pk)


@lobby_step
def leave(request: HttpRequest, user: User, table: Table) -> HttpResponse:
    seating.leave(table.game.pk, user)
    messages.success(request, t("You have left the game."))
    return redirect("my_games")


@lobby_step
def cancel(request: HttpRequest, user: User, table: Table) -> HttpResponse:
    seating.cancel(table.game.pk, user)
    messages.success(request, t("The game is cancelled."))
    return redirect("my_games")


@lobby_step
def invite(request: HttpRequest, user: User, table: Table) -> HttpResponse:
    invitation_views.invite_typed(request, user, table.game)
    return redirect("game", table.game.pk)


@lobby_step
def withdraw(request: HttpRequest, user: User, table: Table) -> HttpResponse:
    number = request.POST.get("invitation", "")
    if number.isascii() and number.isdigit() and len(number) < 19:
        invitations.withdraw(table.game.pk, user, int(number))
    return redirect("game", table.game.pk)


@lobby_step
def decline(request: HttpRequest, user: User, table: Table) -> HttpResponse:
    invitations.decline(table.game.pk, user, link_key(request))
    messages.success(request, t("You have declined the invitation."))
    return redirect("my_games")


@require_POST
def decline_as_anyone(request: HttpRequest, game_id: str) -> HttpResponse:
    """Declines an invitation. Whoever holds its mailed link needs no account."""
    key, game = link_key(request), Game.objects.filter(pk=game_id, status=Status.OPEN).first()
    if request.user.is_authenticated or not (game and by_key(game, key)):
        return decline(request, game_id)
    try:
        invitations.decline(game_id, None, key)
    except Refusal as refusal:
        messages.error(request, refusal.message)
        return redirect(game_address(game_id, key))
    messages.success(request, t("You have declined the invitation."))
    return redirect("front_page")


@lobby_step
def rematch(request: HttpRequest, user: User, table: Table) -> HttpResponse:
    game = invitations.rematch(table.game.pk, user, request.POST.get("change", "")).game
    if table.game.group and table.game.audience and not game.audience:
        messages.info(
            request,
            t(
                "This rematch isn’t a club game. One of you has left the club, or it is closed "
                "or has too many open games."
            ),
        )
    return redirect("game", game.pk)


def _seats(request: HttpRequest, table: Table) -> dict[str, Any]:
    game, user_id = table.game, request.user.pk
    me = table.player_of(user_id)
    is_seatless_host = game.status == Status.OPEN and hosts_without_seat(table, user_id)
    return {
        "game": game,
        "players": table.players,
        "me": me,
        "is_seatless_host": is_seatless_host,
        "has_guest": any(player.user and player.user.is_guest for player in table.players),
        "key": link_key(request),
        **room_context(table, me, is_seatless_host),
        **invitation_views.seats_context(request, table, link_key(request)),
    }


def _brought(request: HttpRequest) -> tuple[str, ...] | None:
    """The companions named in a join form. None if it didn't ask."""
    return names_in(request.POST["companions"]) if "companions" in request.POST else None


def link_key(request: HttpRequest) -> str:
    return request.POST.get("key") or request.GET.get("key", "")


def game_address(game_id: str, key: str) -> str:
    return reverse("game", args=[game_id]) + (f"?{urlencode({'key': key})}" if key else "")


def room_context(table: Table, me: Player | None, is_seatless_host: bool) -> dict[str, Any]:
    game = table.game
    board, rules = board_of(game.map_id), rules_of(game)
    context: dict[str, Any] = {
        "board": board,
        "house_rules": rule_differences(rules),
        "terms_mark": game_settings.mark_of(game),
        "has_company": len(keepers(table.players)) > 1,
        "may_write_privately": seats_enough_people(table),
    }
    if not (me or is_seatless_host) or game.status != Status.OPEN:
        return context
    if me:
        context |= chat_context(table, me)
        context["latest_notice"] = "".join(for_pages(game, table.players, me)[-1:])
    if game.proposed_settings:
        context["proposal"] = {
            "id": game.proposed_settings["id"],
            "changes": changes_in_words(
                game_settings.changes_to_json(
                    game_settings.setup_of(table), game_settings.proposed(table)
                )
            ),
            "awaited": game_settings.yet_to_agree(table),
        }
    if me is None or game.creator_id == me.user_id:
        unseated = game.lost_seats.filter(why=LostSeat.Why.UNSEATED, user__is_active=True)
        blocked = unseated.filter(user__in=game.creator.blocks.values("blocked"))
        context |= {
            "is_host": True,
            "levels": {level: bot_name(level) for level in LEVELS},
            "can_start": len(table.players) > 1 and len(table.players) in seat_counts(board),
            "unseated": unseated.exclude(pk__in=blocked).select_related("user").order_by("pk"),
        }
    return context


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
    join = partial(
        seating.join,
        game.pk,
        key=key,
        terms=(terms := request.POST.get("terms", "")),
        companions=_brought(request),
    )
    if newcomers.is_known(request):  # from another tab
        join(signed_in_user(request))
        return redirect("game", game.pk)
    if game.status == Status.OPEN and is_link(game, key):
        sign_up.admit(request)
    if not sign_up.is_open_to(request):
        return redirect_to_login(room)
    form = newcomers.NewcomerForm(request, request.POST)
    proven = form.is_valid() and _proven_address(game, key, form.cleaned_data["email"])
    if form.admit(join, is_proven=bool(proven)):
        if proven:
            guest_seats.confirm_invited(signed_in_user(request), proven)
        return redirect("game", game.pk)
    context = {"game": game, "key": key, "here": room, "newcomer": form, "terms_mark": terms}
    context["brought"] = request.POST.get("companions", "")
    return render(request, "games/lobby/sit.html", context)


def _proven_address(game: Game, key: str, typed: str) -> str | None:
    """Gives the typed address if this key was mailed to it.

    An address with an account is never proven so, since mail gets forwarded.
    """
    mailed = by_key(game, key)
    return typed if mailed and mailed.address == typed and not account_at(typed) else None
