"""Views of the game page and its older chat."""

from collections.abc import Sequence
from typing import cast

from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.crypto import constant_time_compare
from django.views.decorators.http import require_safe
from django_htmx.http import HttpResponseClientRedirect

from games.engine.errors import Refusal
from games.following.questions import game_address
from games.lobby.lost_seat_views import no_seat_page
from games.lobby.waiting_room_views import waiting_room
from games.models.talk import AnyMessage
from games.play.chat import remarks_for
from games.store.access import visible_table
from games.store.acting import acting_user
from games.store.private_messages import WholeChat, addressees, private_revision
from games.store.table import Table
from games.table.focus import read_focus
from games.table.one_device import player_asked_for, seat_asked_for
from games.table.page import Visit
from games.table.reader import Reader
from games.table.responses import draw, seen, sign_in_first, user_of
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
    is_seated = table is not None and bool(table.kept_by(request.user.pk))
    if not (is_seated or request.htmx) and (no_seat := no_seat_page(request, game_id, key, table)):
        return no_seat
    # A page drawn for a player must not quietly turn into a spectator's.
    if table is None or (user is None and request.htmx and query.get("seated")):
        return sign_in_first(request, request.get_full_path())
    if not table.has_started:
        return waiting_room(request, table)
    try:
        user = user and acting_user(table, user, seat_asked_for(request))
    except Refusal:
        if request.htmx:  # The seat was handed over while its page was open.
            return HttpResponseClientRedirect(request.path)
        user = user and acting_user(table, user)  # as from a link that someone else copied
    reader, focus, key = (
        Reader(table, user),
        read_focus(query, table.state.board),
        _key(request, table),
    )
    if request.htmx and "revision" in query:
        visit = Visit(focus, key, seen(query, "version"))
        whole = table.game.is_over or seen(query, "revision") != table.game.revision
        if reader.player and "private" in query:
            whole = whole or seen(query, "private") != private_revision(table, reader.player)
        return draw(request, reader, visit, "games/table/update.html", whole)
    visit = Visit(focus, key, draft=take_draft(request, game_id) if user else {})
    with_private = bool(reader.player and addressees(table, reader.player))
    changes = game_address(
        game_id, reader.player.keeper_id if reader.player else None, with_private
    )
    return draw(request, reader, visit, "games/table/game.html", True, changes_url=changes)


@require_safe
def messages(request: HtmxRequest, game_id: str) -> HttpResponse:
    if (user := user_of(request)) is None:
        return sign_in_first(request, request.get_full_path())
    table = visible_table(game_id, user.pk)
    if (player := player_asked_for(request, table)) is None:
        raise Http404("Only a game's players can read its chat.")
    whole = cast("Sequence[AnyMessage]", WholeChat(player))  # a paginator only counts and slices
    page = Paginator(whole, _MESSAGES_A_PAGE).get_page(request.GET.get("page"))
    remarks = remarks_for(table, player, page)
    context = {"game": table.game, "player": player, "page": page, "remarks": remarks}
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
