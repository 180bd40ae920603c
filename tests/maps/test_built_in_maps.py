import cmath
import hashlib
import random
from dataclasses import replace
from itertools import combinations, product
from pathlib import Path

import pytest

import games.maps
from games.bots.field import advised, secluded
from games.engine.dice import ScriptedDice
from games.engine.setup import new_game, seat_counts
from games.engine.turn import apply, options
from games.maps import built_in_maps, suggested_map
from games.maps.layout import SPACING, lanes_over_islands

FOLDER = Path(games.maps.__file__).parent
# Records name these maps by id, so a change to one would break every game played on it.
DIGESTS = {
    "earth": "a8d6f13dd9af44d5",
    "four-havens": "1042e020df576e15",
    "four-winds": "ed345971eae83634",
    "known-world": "f94565970201fcd1",
    "the-narrows": "42232bbf602bc22d",
    "the-sound": "428313448c4f3c6e",
    "three-capes": "4635faf36a6a5ac8",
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
    straight = set(board.lanes) - {bend.lane for bend in board.bends}
    assert lanes_over_islands(replace(board, lanes=tuple(straight)), points, SPACING / 2) == 0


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


def first_listed(state, rng):
    """Where the clock puts the castle of a player who is late."""
    return options(state)[0]


@pytest.mark.parametrize(("seats", "room"), [(2, 4), (3, 6), (4, 5)])
def test_on_the_suggested_map_cautious_players_all_get_the_same_room(seats, room):
    board, rng = built_in_maps()[suggested_map(seats)], random.Random(1)
    for habits in product((advised, secluded, first_listed), repeat=seats):
        state = new_game(board, seats)
        for habit in habits:
            state = apply(state, state.seat, habit(state, rng), ScriptedDice())[0]
        castles = state.islands
        rooms = {
            tuple(sorted(board.distances_from(one)[other] for other in castles)) for one in castles
        }
        assert [each[1] for each in rooms] == [room]
