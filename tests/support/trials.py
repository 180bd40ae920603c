"""Small maps for trials, on which two players start on the first island and the last."""

from itertools import pairwise

from games.engine.board import Board
from games.engine.board_format import read_board

_SHORE = [(1, "wood"), (2, "brick"), (3, "wheat"), (4, "ore")]


def _map(pays: list[tuple[int, str]], lanes: list[tuple[int, int]]) -> Board:
    islands = [
        {"id": f"i{at}", "name": f"Isle {at}", "x": 100 * at, "y": 90 * (at % 2)}
        | {"number": number, "resource": resource}
        for at, (number, resource) in enumerate(pays)
    ]
    return read_board(
        {
            "name": "Little Sea",
            "islands": islands,
            "lanes": [[f"i{one}", f"i{other}"] for one, other in lanes],
            "diagonals": [["i0", f"i{len(pays) - 1}"]],
        }
    )


def mirrored_map() -> Board:
    return _map(_SHORE + _SHORE[::-1], [*pairwise(range(8)), (0, 2), (5, 7)])


def unfair_map() -> Board:
    """Isle 0 has rich islands behind it. Isle 9 has one poor one, which Isle 0 reaches too."""
    resources = ("wheat", "wood", "brick", "wheat", "ore", "ore", "wheat", "ore", "wool", "wool")
    pays = list(zip((1, 2, 3, 4, 5, 6, 1, 2, 1, 1), resources, strict=True))
    return _map(pays, [*((0, at) for at in range(1, 9)), (8, 9)])
