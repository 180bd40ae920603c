"""How long a game is likely to be."""

from games.engine.board import Board
from games.maps import built_in_maps

# Mean turns of all the players together, between `normal` bots, at one, two and three rolls.
# `python -m benchmarks lengths` prints this table.
TURNS: dict[tuple[str, int], tuple[int, int, int]] = {
    ("earth", 2): (42, 18, 11),
    ("earth", 3): (70, 27, 16),
    ("earth", 4): (96, 35, 21),
    ("four-havens", 2): (65, 26, 15),
    ("four-havens", 3): (83, 28, 18),
    ("four-havens", 4): (107, 35, 22),
    ("four-winds", 2): (49, 18, 12),
    ("four-winds", 3): (54, 24, 15),
    ("four-winds", 4): (77, 30, 18),
    ("known-world", 2): (45, 20, 12),
    ("known-world", 3): (57, 24, 15),
    ("known-world", 4): (79, 32, 20),
    ("the-narrows", 2): (23, 11, 8),
    ("the-narrows", 3): (48, 19, 14),
    ("the-narrows", 4): (57, 22, 13),
    ("the-sound", 2): (40, 18, 11),
    ("the-sound", 3): (47, 22, 14),
    ("the-sound", 4): (57, 24, 15),
    ("three-capes", 3): (69, 28, 17),
    ("three-capes", 4): (72, 30, 21),
    ("three-crowns", 3): (63, 26, 14),
    ("three-crowns", 4): (85, 28, 20),
}


def typical_turns(board: Board, seats: int, rolls: int) -> int:
    """The turns of all 2 to 4 players together, with 1 to 3 rolls in each.

    A map that wasn't measured for this many players, such as an upload, gets the figure of the
    measured map that is nearest in its number of islands.
    """

    def unlikeness(key: str) -> tuple[int, bool]:
        return abs(len(built_in_maps()[key].islands) - len(board.islands)), key != board.id

    nearest = min((key for key, players in TURNS if players == seats), key=unlikeness)
    return TURNS[nearest, seats][rolls - 1]
