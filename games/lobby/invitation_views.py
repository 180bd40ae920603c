"""The waiting room's invitations, and the pages to which an invitation's mail leads."""

from typing import Any

from django.conf import settings
from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_http_methods, require_safe

from accounts import newcomers
from accounts.models import User
from games.engine.errors import Refusal
from games.lobby import address_invitations, invitations
from games.lobby.address_invitations import read_token
from games.lobby.lists import recent_opponents
from games.lobby.lost_seat_views import no_seat_page
from games.lobby.recipients import LONGEST_LIST
from games.models import Game, Status, StoppedAddress
from games.store.access import hosts_without_seat, is_in_audience, visible_table
from games.store.held_seats import by_key, held_against, meant_for, promised_until, unanswered
from games.store.table import Table
from languages.messages import t

_TO_CORRECT = "misspelt_invitee"  # in the session: the game, what was typed and the refusal
_MOST_SUGGESTED = 6


def seats_context(request: HttpRequest, table: Table, key: str) -> dict[str, Any]:
    game, user_id = table.game, request.user.pk
    if game.status != Status.OPEN:
        return {}
    is_seated, waiting = bool(table.player_of(user_id)), unanswered(table)
    free = game.seats - len(table.players)
    held = min(sum(each.holds_a_seat for each in waiting), free)
    context: dict[str, Any] = {"free_seats": range(free - held), "held_seats": range(held)}
    holders = [each.invitee for each in waiting if each.holds_a_seat]
    # Whoever is asked to a table that another set up wants to know against whom.
    if game.audience and len(holders) <= free and is_in_audience(user_id, game.audience):
        context["held_for"] = holders
    if is_seated or hosts_without_seat(table, user_id):
        context["invitations"] = [(each, each.recipient_for(user_id)) for each in waiting]
    if is_seated:
        return context
    mine = meant_for(game, user_id, key).order_by("declined", "-pk").first()
    return context | {
        "my_invitation": mine,
        "is_held_for_me": bool(mine and promised_until(mine)),
        "held_until": held_against(table, user_id, key),
    }


def newcomer_form(request: HttpRequest, game: Game, key: str) -> newcomers.NewcomerForm | None:
    """Gives a newcomer's form, with the address filled in if a mailed link brought them."""
    if not newcomers.is_welcome(request):
        return None
    form = newcomers.NewcomerForm(request)
    if mailed := by_key(game, key):
        form.initial["email"] = mailed.address
    return form


def field_context(request: HttpRequest, table: Table, user: User) -> dict[str, Any]:
    there = {player.user.username for player in table.players if player.user}
    there.update(
        table.game.invitations.filter(address="").values_list("invitee__username", flat=True)
    )
    there.update(table.game.lost_seats.values_list("user__username", flat=True))
    opponents = [name for name in recent_opponents(user) if name not in there]
    context: dict[str, Any] = {
        "opponents": opponents,
        "suggested": [] if table.game.audience else opponents[:_MOST_SUGGESTED],
        "longest_list": LONGEST_LIST,
        "sign_up_is_closed": settings.SIGN_UP == "closed",
    }
    if request.session.get(_TO_CORRECT, [None])[0] == table.game.pk:
        _, context["invitee"], context["refusal"] = request.session.pop(_TO_CORRECT)
    return context


def invite_typed(request: HttpRequest, user: User, game: Game) -> None:
    typed = ", ".join(filter(None, (each.strip() for each in request.POST.getlist("name"))))
    try:
        made, skipped = invitations.invite_all(game.pk, user, typed)
    except Refusal as refusal:
        if refusal.code in ("no_seat", "not_open", "unconfirmed"):  # the page has no field then
            raise
        kept = typed[:LONGEST_LIST].replace("\0", " ")
        request.session[_TO_CORRECT] = [game.pk, kept, refusal.message]
        return
    names = [each.recipient_for(user.pk) for each in made]
    done = t("{names} is invited.", "{names} are invited.", names=names, count=len(made))
    messages.success(request, " ".join([done, *skipped]))


@require_safe
@never_cache
def mailed_invitation(request: HttpRequest, game_id: str, token: str) -> HttpResponse:
    """Leads from a mailed link to its game. A used link and a false one get the same page."""
    try:
        table = visible_table(game_id, request.user.pk, token)
    except Http404:
        pass
    else:
        if table.player_of(request.user.pk):
            return redirect("game", game_id)
        if table.game.status == Status.OPEN and by_key(table.game, token):
            return redirect(reverse("game", args=[game_id], query={"key": token}))
    no_seat = no_seat_page(request, game_id, token)
    return no_seat or render(request, "games/lobby/invitations/ended.html", status=404)


# The signed token is the authority: a mail provider's one-click POST has no cookies.
@csrf_exempt
@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def stop_invitations(request: HttpRequest, token: str) -> HttpResponse:
    if (mailbox := read_token(token)) is None:
        raise Http404
    if request.method == "POST":
        (address_invitations.resume if "resume" in request.POST else address_invitations.stop)(
            mailbox
        )
    context = {"is_stopped": StoppedAddress.objects.filter(pk=mailbox).exists()}
    return render(request, "games/lobby/invitations/stop.html", context)
