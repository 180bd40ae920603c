"""The maps of "Make me a fair one"."""

import cmath
import random
from itertools import combinations, product

import pytest

from games.engine.board_format import board_to_json, read_board
from games.engine.cards import RESOURCES
from games.engine.setup import SEAT_COUNTS, seat_counts
from games.maps.generator import ISLANDS_EACH, symmetric_map


@pytest.mark.parametrize(("players", "size"), list(product(SEAT_COUNTS, ISLANDS_EACH)))
def test_a_map_is_playable_uncrossed_and_the_same_from_each_side(players, size):
    board = read_board(board_to_json(symmetric_map(players, size, random.Random(1))))
    islands = board.islands
    assert players in seat_counts(board)
    assert len({each.name for each in islands.values()}) == players * ISLANDS_EACH[size]
    assert {each.resource for each in islands.values()} == set(RESOURCES)

    middle = complex(board.width, board.height) / 2
    at = {key: complex(each.x, each.y) - middle for key, each in islands.items()}
    turn = cmath.rect(1, cmath.tau / players)
    twin = {key: next(other for other in at if abs(at[other] - at[key] * turn) < 2) for key in at}
    for key, island in islands.items():
        assert islands[twin[key]] in board.numbered[island.number]
        assert islands[twin[key]].resource == island.resource
        assert {twin[each] for each in board.neighbours[key]} == set(board.neighbours[twin[key]])

    def parts(lane, ends):
        one, other = (((at[end] - at[lane[0]]) / (at[lane[1]] - at[lane[0]])).imag for end in ends)
        return one * other < 0

    apart = [(one, other) for one, other in combinations(board.lanes, 2) if not {*one} & {*other}]
    assert not any(parts(one, other) and parts(other, one) for one, other in apart)
