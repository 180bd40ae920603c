import hashlib
import json
from functools import lru_cache

from games.engine.board import Board
from games.engine.board_format import board_to_json, read_board
from games.engine.rules import Rules
from games.engine.state import State
from games.models import Game, MapCopy
from games.store._openings import stored_rules, stored_start


def keep_copy(board: Board) -> MapCopy:
    data = board_to_json(board)
    digest = hashlib.sha256(json.dumps(data, sort_keys=True).encode()).hexdigest()
    defaults = {"name": board.name, "data": data}
    return MapCopy.objects.get_or_create(digest=digest, defaults=defaults)[0]


@lru_cache(maxsize=256)
def board_of(digest: str) -> Board:
    """The Board of `game.map_id`. A digest names its content, so the cache can't go stale."""
    return read_board(MapCopy.objects.get(digest=digest).data)


def rules_of(game: Game) -> Rules:
    return stored_rules(game)


def start_of(game: Game) -> State:
    return stored_start(game, board_of(game.map_id), game.seats)
