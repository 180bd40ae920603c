"""Has the API's routes for seeing a game and moving in it."""

from typing import Any

from django.http import HttpRequest, HttpResponseBase, JsonResponse
from ninja import Router

from games.api import schemas
from games.api.acting import AsSeat, reply_as, user_as
from games.api.auth import caller
from games.api.errors import for_players
from games.api.schemas import or_error
from games.engine.action_format import read_action
from games.engine.board_format import board_to_json
from games.engine.cards import cards_to_json, read_cards
from games.history.downloads import record_reply
from games.models import Player
from games.play import moves
from games.play.autopilot import standing_orders
from games.play.autopilot.standing_orders import Orders, orders_of
from games.play.clocks import timeouts
from games.store.access import visible_table
from games.store.boards import board_of
from games.store.locking import seated

router = Router(tags=["Play"])

_JSON_OBJECT = or_error(dict[str, Any])
_ORDERS = or_error(schemas.StandingOrders)


@router.get("/games/{game_id}", response=or_error(schemas.Game))
def get_game(
    request: HttpRequest, game_id: str, key: str = "", seat: AsSeat = None
) -> schemas.Game:
    """`key` is that of a shared link to a game by invitation."""
    return reply_as(request, visible_table(game_id, caller(request).pk, key), seat)


@router.get("/games/{game_id}/record", response=_JSON_OBJECT)
def get_record(request: HttpRequest, game_id: str, key: str = "") -> HttpResponseBase:
    user = caller(request)
    return record_reply(visible_table(game_id, user.pk, key), user)


@router.get("/games/{game_id}/map", response=_JSON_OBJECT)
def get_map(request: HttpRequest, game_id: str, key: str = "") -> JsonResponse:
    game = visible_table(game_id, caller(request).pk, key).game
    return JsonResponse(board_to_json(board_of(game.map_id)))


@router.post("/games/{game_id}/actions", response=or_error(schemas.Game))
def post_action(
    request: HttpRequest, game_id: str, body: schemas.Move, seat: AsSeat = None
) -> schemas.Game:
    """409 if `version` is stale, 422 if the action is illegal. `seat` and `dice` are ignored."""
    user = user_as(request, game_id, seat)
    with for_players(game_id, user):
        return reply_as(
            request, moves.move(game_id, user, body.version, [read_action(body.action)]), seat
        )


@router.post("/games/{game_id}/undo", response=or_error(schemas.Game))
def undo(
    request: HttpRequest, game_id: str, body: schemas.Version, seat: AsSeat = None
) -> schemas.Game:
    user = user_as(request, game_id, seat)
    with for_players(game_id, user):
        return reply_as(request, moves.undo(game_id, user, body.version), seat)


@router.post("/games/{game_id}/take-back-seat", response=or_error(schemas.Game))
def take_back_seat(request: HttpRequest, game_id: str, seat: AsSeat = None) -> schemas.Game:
    """From the stand-in that took it over after missed turns."""
    user = user_as(request, game_id, seat)
    with for_players(game_id, user):
        return reply_as(request, timeouts.take_seat_back(game_id, user), seat)


@router.get("/games/{game_id}/orders", response=_ORDERS)
def get_standing_orders(
    request: HttpRequest, game_id: str, seat: AsSeat = None
) -> schemas.StandingOrders:
    user = user_as(request, game_id, seat)
    return _orders_reply(seated(visible_table(game_id, user.pk), user))


@router.put("/games/{game_id}/orders", response=_ORDERS)
def set_standing_orders(
    request: HttpRequest, game_id: str, body: schemas.StandingOrders, seat: AsSeat = None
) -> schemas.StandingOrders:
    """Replaces them all: `{}` turns them off."""
    user = user_as(request, game_id, seat)
    with for_players(game_id, user):
        wanted = Orders(body.roll, body.wild, body.end, read_cards(body.goal, '"goal"'))
        return _orders_reply(seated(standing_orders.set_orders(game_id, user, wanted), user))


def _orders_reply(player: Player) -> schemas.StandingOrders:
    given = orders_of(player)
    return schemas.StandingOrders.model_validate({**vars(given), "goal": cards_to_json(given.goal)})
