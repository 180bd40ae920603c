import hashlib
import json
from functools import lru_cache

from games.engine.board import Board
from games.engine.board_format import board_to_json, read_board
from games.engine.rules import Rules, read_rules
from games.engine.setup import new_game
from games.engine.state import State
from games.models import Game, MapCopy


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
    return read_rules(game.house_rules, game.rules_version)


def start_of(game: Game) -> State:
    return new_game(board_of(game.map_id), game.seats, rules_of(game))
