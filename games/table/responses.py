"""How the game page answers: whole, or to htmx with the regions that may have changed."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import lru_cache, wraps
from typing import Any, NamedTuple
from urllib.parse import parse_qsl

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.loader import render_to_string
from django.urls import reverse
from django.views.decorators.http import require_POST
from django_htmx.http import HttpResponseClientRedirect
from django_htmx.middleware import HtmxDetails

from accounts.models import User
from games.engine.errors import Malformed, Refusal
from games.models import Game
from games.narration import with_islands_isolated
from games.store.access import visible_table
from games.store.acting import acting_user
from games.store.refusals import NoSeat
from games.store.table import Table
from games.store.table_queries import LogEntry
from games.store.unreadable import board_for_lists
from games.table.focus import Focus, read_focus
from games.table.forms import read_whole
from games.table.one_device import seat_asked_for, with_seat
from games.table.page import Visit, extras_context, page_context
from games.table.reader import Reader
from languages.current import current
from web.double_submit import repeat_leads_to
from web.drafts import keep_draft
from web.htmx import HtmxRequest

# Raise it here and in table.js when a reply needs scripts or artwork that an open page may lack.
PAGE_EDITION = "5"


class Done(NamedTuple):
    table: Table
    focus: Focus | None = None  # None leaves open whatever was
    notice: str = ""
    anchor: str = ""
    is_move: bool = False
    reader: Reader | None = None  # if the view has made one, whose work needn't be done again
    saved_notes: bool = False


def user_of(request: HttpRequest) -> User | None:
    return request.user if isinstance(request.user, User) else None


def is_htmx(request: HttpRequest) -> bool:
    """`request.htmx`, for a request that may not have passed the middleware."""
    return bool(HtmxDetails(request))


def needs_reload(request: HttpRequest) -> bool:
    """Whether a reply wouldn't fit the open page that asks: it is older, or in another language."""
    code, headers = current().code, request.headers
    return is_htmx(request) and (
        headers.get("X-Page-Edition") != PAGE_EDITION
        or headers.get("X-Page-Language", code) != code
    )


@lru_cache(maxsize=8192)
def game_url(name: str, game_id: str) -> str:
    return reverse(name, args=[game_id])


def sign_in_first(request: HtmxRequest, then: str) -> HttpResponse:
    if request.htmx:
        return HttpResponse("You are signed out.", content_type="text/plain", status=401)
    return redirect_to_login(then)


def seen(data: Mapping[str, Any], name: str) -> int | None:
    try:
        return read_whole(data, name)
    except Malformed:
        return None


def draw(
    request: HttpRequest, reader: Reader, visit: Visit, template: str, whole: bool, **more: Any
) -> HttpResponse:
    game_id = reader.table.game.pk
    is_outdated = needs_reload(request)
    context = page_context(reader, replace(visit, can_patch=not (whole or is_outdated))) | more
    context["urls"] = {name: game_url(name, game_id) for name in ("game", "game_move", "replay")}
    if whole:
        context |= extras_context(reader) | {"whole": True, "draft": visit.draft}
        page: str = render_to_string(template, context, request)
    else:
        # No context processors, and no CSRF token: table.js sends the cookie's.
        page = render_to_string(template, context | {"user": reader.account})
    if reader.kept and reader.seat is not None:
        page = with_seat(page, reader.seat, in_links=not is_htmx(request))
    reload = {"HX-Refresh": "true"} if is_outdated else {}
    return HttpResponse(page, headers={"Cache-Control": "private, no-store", **reload})


def table_post(view: Callable[..., Done]) -> Callable[..., HttpResponse]:
    """For a view that takes (request, user, game_id) and calls a service.

    `user` is that of the seat that the form names. With none named it is whoever is signed in, and
    never the seat to move, which may have changed since the page was drawn.

    A refusal is answered with the current board and the reason. htmx gets that as a 200, since it
    would drop the body of a 4xx.
    """

    @require_POST
    @wraps(view)
    def answer(request: HtmxRequest, game_id: str) -> HttpResponse:
        if (user := user_of(request)) is None:
            if not request.htmx:
                keep_draft(request, game_id)
            return sign_in_first(request, game_url("game", game_id))
        try:
            if (seat := seat_asked_for(request)) is not None:
                user = acting_user(visible_table(game_id, user.pk), user, seat)
        except Refusal as error:
            raise PermissionDenied(error.message) from None
        try:
            done, refusal = view(request, user, game_id), ""
        except Game.DoesNotExist:
            raise Http404("There is no such game.") from None
        except Refusal as error:
            table = visible_table(game_id, user.pk)
            if table.player_of(user.pk) is None:
                raise PermissionDenied(NoSeat().message) from None
            done, refusal = (
                Done(table),
                with_islands_isolated(board_for_lists(table.game.map_id), error.message),
            )
        if request.htmx and done.table.has_started:
            return _update(request, done.reader or Reader(done.table, user), done, refusal)
        return _go_back(request, done, refusal)

    return answer


def _update(request: HttpRequest, reader: Reader, done: Done, refusal: str) -> HttpResponse:
    game, posted = done.table.game, request.POST
    # One revision on, nothing but this very move has happened since the page was drawn.
    alone = done.is_move and seen(posted, "revision") == game.revision - 1
    made = [LogEntry.of(action) for action in done.table.appended] if alone else []
    whole = not alone or not reader.is_playing
    if whole or any(entry.undoes for entry in made):
        made = []
    visit = Visit(_focus(request, done), seen=seen(posted, "version"), just_made=made)
    said = {"notice": done.notice, "error": refusal, "saved_notes": done.saved_notes}
    response = draw(request, reader, visit, "games/table/update.html", whole, **said)
    if refusal:
        response["X-Refused"] = "1"
    elif not done.is_move:
        # With no revision, that address answers htmx with every region.
        query = "&".join(filter(None, ["revision=", _seat_query(request), visit.focus.query]))
        repeat_leads_to(response, f"{game_url('game', game.pk)}?{query}")
    return response


def _go_back(request: HtmxRequest, done: Done, refusal: str) -> HttpResponse:
    url = game_url("game", done.table.game.pk)
    if refusal:
        messages.error(request, refusal)
        keep_draft(request, done.table.game.pk)
    elif done.notice:
        messages.success(request, done.notice)
    focus = _focus(request, done).query if done.table.has_started else ""
    if query := "&".join(filter(None, [_seat_query(request), focus])):
        url += f"?{query}"
    if request.htmx:
        return HttpResponseClientRedirect(url)
    return redirect(f"{url}#{done.anchor}" if done.anchor else url)


def _seat_query(request: HttpRequest) -> str:
    seat = seat_asked_for(request)
    return "" if seat is None else f"as={seat}"


def _focus(request: HttpRequest, done: Done) -> Focus:
    if done.focus is not None:
        return done.focus
    return read_focus(dict(parse_qsl(request.POST.get("focus", ""))), done.table.state.board)
