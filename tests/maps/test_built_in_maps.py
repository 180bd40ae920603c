import cmath
import hashlib
from itertools import combinations
from pathlib import Path

import pytest

import games.maps
from games.engine.setup import seat_counts
from games.maps import built_in_maps, suggested_map
from games.maps.layout import SPACING, lanes_over_islands

FOLDER = Path(games.maps.__file__).parent
# Records name these maps by id, so a change to one would break every game played on it.
DIGESTS = {
    "four-winds": "ed345971eae83634",
    "known-world": "f94565970201fcd1",
    "the-narrows": "42232bbf602bc22d",
    "three-crowns": "25000fbb8dc9de03",
}


def points_of(board):
    return {key: complex(island.x, island.y) for key, island in board.islands.items()}


def test_a_built_in_map_never_changes():
    digests = {
        key: hashlib.sha256((FOLDER / f"{key}.json").read_bytes()).hexdigest()[:16]
        for key in built_in_maps()
    }
    assert digests == DIGESTS


@pytest.mark.parametrize("board", built_in_maps().values(), ids=built_in_maps())
def test_islands_are_well_apart_and_no_lane_runs_over_one(board):
    points = points_of(board)
    assert min(abs(one - other) for one, other in combinations(points.values(), 2)) >= SPACING
    assert lanes_over_islands(board, points, SPACING / 2) == 0


@pytest.mark.parametrize("seats", [2, 3, 4])
def test_the_suggested_map_looks_the_same_from_every_seat(seats):
    board = built_in_maps()[suggested_map(seats)]
    points = points_of(board)
    centre, turn = sum(points.values()) / len(points), cmath.rect(1, cmath.tau / seats)
    image = {
        key: next(to for to in points if abs(centre + (point - centre) * turn - points[to]) < 3)
        for key, point in points.items()
    }
    assert seats in seat_counts(board)
    for key, island in board.islands.items():
        twin = board.islands[image[key]]
        assert (twin.number, twin.resource) == (island.number, island.resource)
        assert set(board.neighbours[twin.id]) == {image[other] for other in board.neighbours[key]}
