"""Which pieces a game on paper needs, sheet by sheet."""

from collections.abc import Sequence
from typing import NamedTuple, TypeVar

from games.engine.board import Board
from games.engine.rules import Rules

_IN_A_ROW, _ROWS = 13, 17  # on either paper
_LEAST_UNITS = 8
_T = TypeVar("_T")


class Row(NamedTuple):
    seat: int
    pieces: tuple[str, ...]


def pieces_of_a_player(board: Board, rules: Rules) -> list[str]:
    """Bases for every island, as a conquest needs. Spare armies fill the last row."""
    islands = len(board.islands)
    units = max(_LEAST_UNITS, islands // 2)
    counts = {"castle": 1, "village": islands, "city": islands, "defense": units, "boat": units}
    for level in range(rules.top_level, 0, -1):
        counts[f"army{level}"] = rules.tokens_for(level)
    counts["army0"] = units + -(sum(counts.values()) + units) % _IN_A_ROW
    return [piece for piece, count in counts.items() for _ in range(count)]


def sheets_of_pieces(board: Board, rules: Rules, players: int) -> list[tuple[Row, ...]]:
    rows = _in_groups(pieces_of_a_player(board, rules), _IN_A_ROW)
    whole_sets = _ROWS // len(rows) * len(rows)
    every = [Row(seat, row) for seat in range(players) for row in rows]
    return _in_groups(every, whole_sets or _ROWS)


def _in_groups(items: Sequence[_T], size: int) -> list[tuple[_T, ...]]:
    return [tuple(items[start : start + size]) for start in range(0, len(items), size)]
