"""The rules and first position that a game or an uploaded record was stored with.

An opening is JSON kept as text, so that it can key a cache and costs a move no parsing.
A row without one goes by its rules version.
"""

import json
from functools import lru_cache

from games.engine.board import Board
from games.engine.opening import departures, opening_to_json, position_in, rules_in
from games.engine.rules import Rules, read_rules, standard_rules, with_house_rules
from games.engine.setup import new_game
from games.engine.state import State
from games.models import Game, UploadedRecord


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
    return departures(start, read_rules(row.house_rules, row.rules_version))


@lru_cache(maxsize=64)
def standard_opening(opening: str, version: int) -> Rules:
    return rules_in(json.loads(opening), version) if opening else standard_rules(version)
