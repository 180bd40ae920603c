"""The map, rules and first position that a game or an uploaded record was stored with.

An opening is JSON kept as text, so that it can key a cache and costs a move no parsing. A row
without one goes by its rules version.
"""

import hashlib
import json
from functools import lru_cache

from games.engine.board import Board
from games.engine.board_format import board_to_json, read_board
from games.engine.state import State
from games.maps import built_in_maps
from games.models import Game, MapCopy
from games.store.openings import rules_of as rules_of
from games.store.openings import stored_start


def keep_copy(board: Board) -> MapCopy:
    data = board_to_json(board)
    digest = hashlib.sha256(json.dumps(data, sort_keys=True).encode()).hexdigest()
    defaults = {"name": board.name, "data": data}
    return MapCopy.objects.get_or_create(digest=digest, defaults=defaults)[0]


@lru_cache(maxsize=256)
def board_of(digest: str) -> Board:
    """The Board of `game.map_id`. A digest names its content, so the cache can't go stale."""
    return read_board(MapCopy.objects.get(digest=digest).data)


def start_of(game: Game) -> State:
    return stored_start(game, board_of(game.map_id), game.seats)


def is_built_in(board: Board) -> bool:
    """Whether the board is one of the built-in maps.

    Also true of a built-in map that was uploaded unchanged. Only games on these are rated.
    """
    built_in = built_in_maps().get(board.id)
    if built_in is None:
        return False
    return built_in is board or board_to_json(built_in) == board_to_json(board)
