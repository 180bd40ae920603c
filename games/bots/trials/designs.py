"""Names what a trial belongs to: all of a map and its rules that can change how a game goes."""

import hashlib
import json

from games.engine.board import Board
from games.engine.rules import Rules, house_rules_to_json

_FORMAT = 1  # raise it when `Counts`, the bookmark or the field change, and old trials lapse


def design_of(board: Board, rules: Rules) -> str:
    """A digest. Names, places and coasts aren't in it, so a trial outlasts a new drawing."""
    islands = [(each.id, each.number, each.resource) for each in board.islands.values()]
    design = [_FORMAT, islands, board.lanes, board.diagonals, house_rules_to_json(rules)]
    return hashlib.sha256(json.dumps(design, sort_keys=True).encode()).hexdigest()
