"""The built-in maps, and the readers of users' maps."""

import json
from collections.abc import Mapping
from functools import cache
from pathlib import Path

from games.engine.board import Board
from games.engine.board_format import read_board

DEFAULT_MAP = "known-world"
_SUGGESTED = {2: "the-sound", 3: "three-capes", 4: "four-havens"}


@cache
def built_in_maps() -> Mapping[str, Board]:
    paths = sorted(Path(__file__).parent.glob("*.json"))
    boards = [read_board(json.loads(path.read_bytes())) for path in paths]
    return {board.id: board for board in boards}


def suggested_map(seats: int) -> str:
    """The id of the built-in map that is fairest for this many players."""
    return _SUGGESTED.get(seats, DEFAULT_MAP)
