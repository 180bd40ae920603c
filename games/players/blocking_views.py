"""The pages for muting a game's mail, and for blocking or reporting a player."""

from allauth.account.utils import get_next_redirect_url
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_safe

from accounts.guests import account_required, signed_in_user
from accounts.models import User
from accounts.names import user_known_as
from games.editions.access import edition_or_404
from games.engine.errors import Refusal
from games.models import Edition, Game
from games.models.talk import AnyMessage
from games.play import notify
from games.players import blocking
from games.players.forms import ReportForm
from games.store.access import blocked_ids, visible_table
from games.store.private_messages import private_open_to
from games.store.table_queries import chat_open_to
from languages.messages import t
from web.double_submit import safe_to_repeat


@safe_to_repeat
@require_http_methods(["GET", "HEAD", "POST"])
@login_required
def mute_game(request: HttpRequest, game_id: str) -> HttpResponse:
    user = signed_in_user(request)
    table = visible_table(game_id, user.pk)
    if not (kept := table.kept_by(user.pk)):
        raise Http404
    if request.method != "POST":
        return render(request, "games/players/mute.html", {"muting": kept[0]})
    muted = request.POST.get("muted") == "1"
    for each in filter(None, (player.user for player in kept)):
        notify.mute(game_id, each, muted)
    messages.success(
        request, t("This game is muted.") if muted else t("This game is no longer muted.")
    )
    return redirect(get_next_redirect_url(request) or reverse("game", args=[game_id]))


@require_safe
@account_required
def blocked_players(request: HttpRequest) -> HttpResponse:
    blocks = signed_in_user(request).blocks.select_related("blocked").order_by("blocked__username")
    return render(request, "games/players/blocked.html", {"blocks": blocks})


@safe_to_repeat
@require_http_methods(["GET", "HEAD", "POST"])
@account_required
def block_player(request: HttpRequest, username: str) -> HttpResponse:
    user, other = signed_in_user(request), _player_called(username)
    if request.method != "POST":
        context = {"other": other, "is_blocked": other.pk in blocked_ids(user)}
        return render(request, "games/players/block.html", context)
    change = blocking.unblock if "unblock" in request.POST else blocking.block
    try:
        change(user, other)
    except Refusal as refusal:
        messages.error(request, str(refusal))
    else:
        name, unblocked = other.display_name, "unblock" in request.POST
        messages.success(
            request,
            t("{name} is no longer blocked.", name=name)
            if unblocked
            else t("{name} is blocked.", name=name),
        )
    return redirect(get_next_redirect_url(request) or "blocked_players")


@require_http_methods(["GET", "HEAD", "POST"])
@account_required
def report_player(request: HttpRequest, username: str) -> HttpResponse:
    other = _player_called(username)
    return _report_page(request, other, *_evidence(request, signed_in_user(request), other))


@require_http_methods(["GET", "HEAD", "POST"])
@account_required
def report_edition(request: HttpRequest, edition_id: int) -> HttpResponse:
    edition = edition_or_404(request, edition_id)
    return _report_page(request, edition.owner, edition=edition)


def _report_page(
    request: HttpRequest,
    other: User,
    game: Game | None = None,
    message: AnyMessage | None = None,
    edition: Edition | None = None,
) -> HttpResponse:
    user = signed_in_user(request)
    form = ReportForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        try:
            blocking.report(user, other, form.cleaned_data["reason"], game, message, edition)
        except Refusal as refusal:
            form.add_error(None, str(refusal))
        else:
            messages.success(request, t("Thank you. Staff will read your report."))
            return redirect("game", game.pk) if game else redirect("/")
    context = {"form": form, "other": other, "quoted": message, "edition": edition}
    return render(request, "games/players/report.html", context)


def _player_called(username: str) -> User:
    user = user_known_as(username)
    if user is None or user.deleted_at:
        raise Http404
    return user


def _evidence(
    request: HttpRequest, user: User, other: User
) -> tuple[Game | None, AnyMessage | None]:
    """Finds the game and chat message named in the URL, if the reporter can see them."""
    if not (game_id := request.GET.get("game")):
        return None, None
    table = visible_table(game_id, user.pk)
    if not (number := request.GET.get("message")):
        return table.game, None
    player = table.player_of(user.pk)
    if not (player and number.isdecimal() and len(number) < 19):
        raise Http404
    message: AnyMessage | None = chat_open_to(player).filter(pk=number).first()
    for each in table.kept_by(user.pk):
        message = message or private_open_to(each).filter(number=number).first()
    if not (message and message.writer and message.writer.keeper_id == other.pk):
        raise Http404
    return table.game, message
