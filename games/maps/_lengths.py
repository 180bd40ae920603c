"""How long a game is likely to be."""

from games.engine.board import Board
from games.maps import built_in_maps

# Mean turns of all the players together, between `normal` bots, at one, two and three rolls.
# `python -m benchmarks lengths` prints this table.
_TURNS: dict[tuple[str, int], tuple[int, int, int]] = {
    ("four-winds", 2): (53, 18, 12),
    ("four-winds", 3): (54, 24, 15),
    ("four-winds", 4): (74, 28, 19),
    ("known-world", 2): (44, 22, 13),
    ("known-world", 3): (54, 23, 15),
    ("known-world", 4): (72, 31, 19),
    ("the-narrows", 2): (24, 11, 8),
    ("the-narrows", 3): (49, 18, 16),
    ("the-narrows", 4): (54, 22, 13),
    ("three-crowns", 3): (69, 24, 16),
    ("three-crowns", 4): (83, 34, 20),
}


def typical_turns(board: Board, seats: int, rolls: int) -> int:
    """The turns of all 2 to 4 players together, with 1 to 3 rolls in each.

    A map that wasn't measured for this many players, such as an upload, gets the figure of the
    measured map that is nearest in its number of islands.
    """

    def unlikeness(key: str) -> tuple[int, bool]:
        return abs(len(built_in_maps()[key].islands) - len(board.islands)), key != board.id

    nearest = min((key for key, players in _TURNS if players == seats), key=unlikeness)
    return _TURNS[nearest, seats][rolls - 1]
