"""The host's controls in the waiting room, the answers to them, and the room's chat."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods

from accounts.guests import signed_in_user
from accounts.models import User
from games.engine.errors import Malformed, Refusal
from games.lobby import game_settings, hosting
from games.lobby.forms import SettingsForm
from games.lobby.new_game_views import preview_context
from games.lobby.waiting_room_views import lobby_step
from games.models import Status
from games.play import chat
from games.store.access import visible_table
from games.store.table import Table
from languages.messages import t
from web.double_submit import safe_to_repeat


@lobby_step
def host(request: HttpRequest, user: User, table: Table) -> HttpResponse:
    game_id, posted = table.game.pk, request.POST
    match posted.get("do"):
        case "unseat":
            player = hosting.unseat(game_id, user, posted_number(request, "player"))
            messages.success(request, t("{name} is no longer in this game.", name=player.name))
        case "let_back_in":
            hosting.let_back_in(game_id, user, posted_number(request, "user"))
            # Translators: "They" is one player, whom the host had removed.
            messages.success(request, t("They can join again."))
        case "add_bot":
            hosting.add_bot(game_id, user, posted.get("level", ""))
        case "start":
            hosting.start_now(game_id, user, posted_number(request, "players"))
        case _:
            raise Malformed("That isn't something the host can do.")
    return redirect("game", game_id)


@require_http_methods(["GET", "HEAD", "POST"])
@login_required
def settings(request: HttpRequest, game_id: str) -> HttpResponse:
    user = signed_in_user(request)
    table = visible_table(game_id, user.pk)
    game = table.game
    if game.status != Status.OPEN or game.creator_id != user.pk:
        messages.error(
            request, t("Only the host can change the settings, and only before the start.")
        )
        return redirect("game", game_id)
    shown = (
        game_settings.proposed(table) if game.proposed_settings else game_settings.setup_of(table)
    )
    form = SettingsForm(request.POST or None, host_id=user.pk, setup=shown)
    if form.is_valid():
        try:
            table = hosting.change_settings(game_id, user, form.setup)
        except Refusal as refusal:
            form.add_error(None, refusal.message)
        else:
            if not table.game.proposed_settings:
                messages.success(request, t("The settings are saved."))
            return redirect("game", game_id)
    context = {"form": form, "game": game, **preview_context(form)}
    context["is_unsent_change"] = not form.is_bound
    context["has_company"] = any(each.keeper_id not in (None, user.pk) for each in table.players)
    return render(request, "games/lobby/settings.html", context)


@lobby_step
def answer(request: HttpRequest, user: User, table: Table) -> HttpResponse:
    posted = request.POST
    hosting.answer(table.game.pk, user, posted.get("proposal", ""), posted.get("agree") == "1")
    return redirect("game", table.game.pk)


@safe_to_repeat
@lobby_step
def mark_read(request: HttpRequest, user: User, table: Table) -> HttpResponse:
    chat.mark_read(table.game.pk, user)
    if "HX-Request" in request.headers:
        return HttpResponse()
    return redirect(reverse("game", args=[table.game.pk]) + "#chat")


def posted_number(request: HttpRequest, name: str) -> int:
    text = request.POST.get(name, "")
    if not (text.isascii() and text.isdecimal() and len(text) < 19):
        raise Malformed("That form was incomplete. Try again.")
    return int(text)
