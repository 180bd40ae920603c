"""Views of the game page, its polling for changes, and its older chat."""

from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.utils.crypto import constant_time_compare, salted_hmac
from django.views.decorators.http import require_safe

from games.lobby.lost_seat_views import no_seat_page
from games.lobby.waiting_room_views import waiting_room
from games.models import Player
from games.play.chat import remarks_for
from games.store import table_queries
from games.store.access import visible_table
from games.store.presence import check_in
from games.store.table import Table
from games.store.table_queries import revision_of
from games.table.focus import read_focus
from games.table.page import Visit
from games.table.reader import Reader
from games.table.responses import draw, game_url, seen, sign_in_first, user_of
from web.drafts import take_draft
from web.htmx import HtmxRequest

_MESSAGES_A_PAGE = 100


@require_safe
def game(request: HtmxRequest, game_id: str) -> HttpResponse:
    user, query = user_of(request), request.GET
    key = query.get("key", "")
    # A notice's link. It comes straight here, as a redirect would cost a phone a round trip.
    if user is None and "mine" in query:
        return sign_in_first(request, request.path)
    try:
        table = _table_or_none(request, game_id)
    except Http404:
        if not request.htmx and (no_seat := no_seat_page(request, game_id, key)):
            return no_seat
        raise
    is_seated = table is not None and table.player_of(request.user.pk) is not None
    if not (is_seated or request.htmx) and (no_seat := no_seat_page(request, game_id, key, table)):
        return no_seat
    # A page drawn for a player must not quietly turn into a spectator's.
    if table is None or (user is None and request.htmx and query.get("seated")):
        return sign_in_first(request, request.get_full_path())
    if not table.has_started:
        return waiting_room(request, table)
    reader, focus, key = (
        Reader(table, user),
        read_focus(query, table.state.board),
        _key(request, table),
    )
    if request.htmx and "revision" in query:
        visit = Visit(focus, key, seen(query, "version"))
        whole = table.game.is_over or seen(query, "revision") != table.game.revision
        return draw(request, reader, visit, "games/table/update.html", whole)
    visit = Visit(focus, key, draft=take_draft(request, game_id) if user else {})
    changes = _poll_address(game_id, reader.player)
    return draw(request, reader, visit, "games/table/game.html", True, changes_url=changes)


@require_safe
def changes(request: HttpRequest, game_id: str) -> HttpResponse:
    """204 while the game is at `revision`, 200 once it isn't.

    It reads no session. The pass, which the game page hands out, keeps outsiders from learning
    even that a game exists.
    """
    return _answer_poll(request, game_id)


@require_safe
def messages(request: HtmxRequest, game_id: str) -> HttpResponse:
    if (user := user_of(request)) is None:
        return sign_in_first(request, request.get_full_path())
    table = visible_table(game_id, user.pk)
    if (player := table.player_of(user.pk)) is None:
        raise Http404("Only a game's players can read its chat.")
    page = Paginator(table_queries.chat_for(player), _MESSAGES_A_PAGE).get_page(
        request.GET.get("page")
    )
    context = {"game": table.game, "page": page, "remarks": remarks_for(table, player, page)}
    return render(request, "games/table/messages.html", context)


def _table_or_none(request: HttpRequest, game_id: str) -> Table | None:
    """None for a visitor who may not see it: it could be their own game, from a link in a mail."""
    user = user_of(request)
    try:
        return visible_table(game_id, user.pk if user else None, request.GET.get("key", ""))
    except Http404:
        if user:
            raise
        return None


def _key(request: HttpRequest, table: Table) -> str:
    """The shared link's key if the reader came by it, to be passed on in the page's own links."""
    key = table.game.share_key
    return key if constant_time_compare(key, request.GET.get("key", "")) else ""


def _poll_address(game_id: str, player: Player | None) -> str:
    user_id = player.user_id if player else None
    who = f"&who={user_id}" if user_id else ""
    return f"{game_url('game_changes', game_id)}?pass={pass_for(game_id, user_id)}{who}"


def pass_for(game_id: str, user_id: int | None = None) -> str:
    signed = f"{game_id}:{user_id}" if user_id else game_id
    return salted_hmac("game-changes", signed, algorithm="sha256").hexdigest()[:20]


def _answer_poll(request: HttpRequest, game_id: str) -> HttpResponse:
    """Says if the game has changed, who is there, and the time."""
    query = request.GET
    user_id = _who(query.get("who", ""))
    if not constant_time_compare(query.get("pass", ""), pass_for(game_id, user_id)):
        raise Http404("There is no such game.")
    unchanged = seen(query, "revision") == revision_of(game_id)
    headers = {"Cache-Control": "no-store", "X-Now": f"{timezone.now().timestamp() * 1000:.0f}"}
    if user_id:
        headers["X-Here"] = " ".join(map(str, check_in(game_id, user_id, "here" in query)))
    return HttpResponse(status=204 if unchanged else 200, headers=headers)


def _who(text: str) -> int | None:
    return int(text) if text.isascii() and text.isdigit() and len(text) < 19 else None
