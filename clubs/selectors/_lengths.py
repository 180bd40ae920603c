"""How long a tournament gives its games."""

from datetime import timedelta
from math import ceil

from games.engine.board import Board
from games.maps._lengths import typical_turns

_MARGIN = 1.5  # times a usual game's turns, were each to take the whole clock
_DAY = timedelta(days=1)


def stage_length(
    board: Board, seats: int, rolls: int, turn_time: timedelta, round_limit: int | None = None
) -> timedelta:
    """For the pools, and as much again for a final. Long enough that nobody can stall alone."""
    turns = ceil(_MARGIN * typical_turns(board, seats, rolls))
    turns = min(turns, round_limit * seats) if round_limit else turns
    length = turn_time * (turns + 2 * seats)  # each also places a castle, and has a reserve
    return ceil(length / _DAY) * _DAY if length > _DAY else length
