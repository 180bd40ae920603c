"""Has the API's routes for finding, making and joining games."""

import json
from collections.abc import Iterator
from dataclasses import replace
from datetime import timedelta
from typing import Any

from django.db import transaction
from django.http import HttpRequest
from ninja import Router
from ninja import Status as Reply

from accounts.models import User
from games.api import schemas
from games.api.acting import reply_as
from games.api.auth import caller
from games.api.errors import for_players
from games.api.replies import game_reply, link_to_next
from games.api.schemas import or_error
from games.editions.changes import UPLOADS as MAP_UPLOADS
from games.engine.board import Board
from games.engine.board_format import board_to_json
from games.engine.fields import read_word
from games.engine.rules import new_games_rules
from games.history.paging import Cursor, page_of
from games.lobby import seating
from games.lobby.lists import open_games
from games.lobby.upload_quota import check_quota
from games.maps import DEFAULT_MAP, built_in_maps
from games.maps.reading import read_map_file
from games.models import Game, Status
from games.models.game import DEFAULT_TURN
from games.models.setup import Setup
from games.store.acting import acting_user
from games.store.seats import kept_seats
from games.store.table import Table, load_tables
from games.store.unreadable import unless_damaged

router = Router(tags=["Lobby"])

_HOURS_A_YEAR = 365 * 24
_MOST_ISLANDS_A_PAGE = 3000
_GAMES_A_BATCH = 15  # of the largest map, that many fill a page
_MOST_ACTIONS_A_PAGE = 10_000
_LEAST_ACTIONS_A_GAME = 100


@router.post("/games", response=or_error(schemas.Game, 201))
def create_game(request: HttpRequest, body: schemas.NewGame) -> Reply[schemas.Game]:
    """Open to anyone. You have a seat, and it starts when full."""
    setup = Setup(
        seats=body.seats,
        bots=tuple(body.bots or ()),
        companions=tuple(body.companions or ()),
        allows_companions=body.allows_companions,
        rules=new_games_rules(body.house_rules),
        title=body.title or "",
        turn_time=turn_time(body.turn_hours),
        private_messages=body.private_messages,
    )
    user = caller(request)
    seating.check_setup(setup)
    with transaction.atomic():
        seating.check_room_for(user)
        seating.NEW_GAMES.spend(user)
        # The count is given back: only a game that is made takes one.
        transaction.set_rollback(True)
    setup = replace(setup, board=board_asked_for(body.map, user))  # last, as laying one out is dear
    with transaction.atomic():
        table = seating.create_game(user, setup)
        seating.NEW_GAMES.spend(user)
    return Reply(201, reply_as(request, table))


@router.get("/games", response=or_error(schemas.GamePage))
def list_games(
    request: HttpRequest,
    status: Status | None = None,
    before: str | None = None,
    limit: schemas.PageSize = 50,
) -> schemas.GamePage:
    """Your games, newest first. With `status=open`, the games that you could join."""
    user = caller(request)
    if status == Status.OPEN:
        games = open_games(user.pk).exclude(players__user=user)
    else:
        games = Game.objects.filter(pk__in=kept_seats(user.pk).values("game"))
        games = games.filter(status=status) if status else games
    page = page_of(games, ("created_at", "id"), limit, Cursor.read(before) if before else None)
    tables = _as_many_as_fit(page.game_ids)
    last = tables[-1].game if tables and tables[-1].game.pk != page.game_ids[-1] else None
    return schemas.GamePage(
        items=_sharing_the_actions(tables, user),
        next=link_to_next(request, Cursor(last.created_at, last.pk) if last else page.older),
    )


@router.post("/games/{game_id}/join", response=or_error(schemas.Game))
def join_game(
    request: HttpRequest, game_id: str, body: schemas.Joining | None = None, key: str = ""
) -> schemas.Game:
    """`key` is that of an invitation link. Joining twice is joining once."""
    companions = body.companions if body else None
    return reply_as(request, seating.join(game_id, caller(request), key, companions=companions))


@router.post("/games/{game_id}/leave", response=or_error(schemas.Game))
def leave_game(request: HttpRequest, game_id: str) -> schemas.Game:
    """Only before the start. Afterwards, resign."""
    user = caller(request)
    with for_players(game_id, user):
        return game_reply(seating.leave(game_id, user), user)


@router.get("/maps", response=or_error(schemas.MapPage))
def list_maps(request: HttpRequest) -> schemas.MapPage:
    """The built-in maps."""
    return schemas.MapPage(items=[board_to_json(board) for board in built_in_maps().values()])


def _as_many_as_fit(game_ids: list[str]) -> list[Table]:
    tables, room = [], _MOST_ISLANDS_A_PAGE
    for table in filter(None, _loaded(game_ids)):
        tables.append(table)
        room -= len(table.state.board.islands) if table.has_started else 0
        if room <= 0:
            break
    return tables


def _loaded(game_ids: list[str]) -> Iterator[Table | None]:
    """None for a damaged game."""
    for start in range(0, len(game_ids), _GAMES_A_BATCH):
        batch = game_ids[start : start + _GAMES_A_BATCH]
        games = Game.objects.in_bulk(batch)
        if games:
            load = load_tables(list(games.values()))
            yield from (unless_damaged(pk, load) for pk in batch if pk in games)


def _sharing_the_actions(tables: list[Table], user: User) -> list[schemas.Game]:
    """Builds the games' replies, which share one limit on legal actions between them."""
    busy = [
        bool(each.mover and each.mover.keeper_id == user.pk)
        and each.game.phase in ("building", "combat")
        for each in tables
    ]
    replies, room = [], _MOST_ACTIONS_A_PAGE
    for place, table in enumerate(tables):
        share = room // max(sum(busy[place:]), 1)
        if reply := _reply_unless_damaged(table, user, max(share, _LEAST_ACTIONS_A_GAME)):
            replies.append(reply)
            room -= len(reply.legal_actions)
    return replies


def _reply_unless_damaged(table: Table, user: User, most_actions: int) -> schemas.Game | None:
    user = acting_user(table, user)
    return unless_damaged(table.game.pk, lambda _: game_reply(table, user, most_actions))


def board_asked_for(value: str | dict[str, Any] | None, user: User) -> Board:
    if isinstance(value, dict):
        MAP_UPLOADS.spend(user)
        raw = json.dumps(value).encode()
        check_quota(user, more=len(raw))
        return read_map_file(raw)
    maps = built_in_maps()
    name = DEFAULT_MAP if value is None else value
    return maps[read_word(name, "The map, unless it is given whole,", maps)]


def turn_time(hours: float | None) -> timedelta:
    """Converts hours to a time, rounded to the second. `check_setup` checks the real limits."""
    if hours is None:
        return DEFAULT_TURN
    return timedelta(seconds=round(min(max(hours, 0), _HOURS_A_YEAR) * 3600))
