"""The map, rules and first position that a game or an uploaded record was stored with.

An opening is JSON kept as text, so that it can key a cache and costs a move no parsing. A row
without one goes by its rules version.
"""

import hashlib
import json
from functools import lru_cache

from games.engine.board import Board
from games.engine.board_format import board_to_json, read_board
from games.engine.opening import differences_from_rules, opening_to_json, position_in, rules_in
from games.engine.rules import Rules, read_rules, standard_rules, with_house_rules
from games.engine.setup import new_game
from games.engine.state import State
from games.maps import built_in_maps
from games.models import Game, MapCopy, UploadedRecord


def save_map_copy(board: Board) -> MapCopy:
    data = board_to_json(board)
    digest = hashlib.sha256(json.dumps(data, sort_keys=True).encode()).hexdigest()
    defaults = {"name": board.name, "data": data}
    return MapCopy.objects.get_or_create(digest=digest, defaults=defaults)[0]


@lru_cache(maxsize=128)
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


def opening_of(start: State) -> str:
    return json.dumps(opening_to_json(start), separators=(",", ":"))


def rules_of(row: Game | UploadedRecord) -> Rules:
    return with_house_rules(standard_opening(row.opening, row.rules_version), row.house_rules)


def stored_start(row: Game | UploadedRecord, board: Board, seats: int) -> State:
    if not row.opening:
        return new_game(board, seats, rules_of(row))
    return position_in(json.loads(row.opening), board, seats, rules_of(row))


def opening_differences(row: Game | UploadedRecord, start: State) -> list[str]:
    """Lists, for staff, how the row's start differs from what its rules give today."""
    return differences_from_rules(start, read_rules(row.house_rules, row.rules_version))


@lru_cache(maxsize=64)
def standard_opening(opening: str, version: int) -> Rules:
    return rules_in(json.loads(opening), version) if opening else standard_rules(version)
