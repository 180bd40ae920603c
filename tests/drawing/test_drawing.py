import math
import random
import re
from itertools import combinations
from unittest import mock
from xml.etree import ElementTree

import pytest

from games.drawing.board import draw_board
from games.drawing.layout import SPACING, layout_of
from games.drawing.marks import Arrow, Marks
from games.drawing.tags import game_art, icon
from games.drawing.thumbnail import draw_thumbnail
from games.drawing.words import map_in_words
from games.engine.board_format import read_board
from games.engine.cards import RESOURCES
from games.engine.setup import new_game
from games.engine.state import Holding
from games.maps import built_in_maps

HOSTILE = "</text><script>alert('&\"')</script>" + "W" * 40
_rng = random.Random(1)
PLACINGS = {
    "one point": [(5, 5)] * 200,
    "a line": [(index, 0) for index in range(200)],
    "a speck": [(0, 0), (1e-320, 0), (0, 1e-9)],
    "a far outlier": [(0, 0), (1, 0), (0, 1), (1, 1), (1e6, -1e6)],
    "scattered": [(_rng.uniform(-1e6, 1e6), _rng.uniform(0, 1e6)) for _ in range(200)],
}


def ring(points, name="Isle"):
    ids = [f'"{index}&<' for index in range(len(points))]
    islands = [
        {"id": key, "name": name, "x": x, "y": y, "number": 1, "resource": RESOURCES[index % 5]}
        for index, (key, (x, y)) in enumerate(zip(ids, points, strict=True))
    ]
    lanes = [[key, ids[index - 1]] for index, key in enumerate(ids)]
    return read_board({"name": name, "islands": islands, "lanes": lanes, "diagonals": [ids[:2]]})


@pytest.mark.parametrize("placing", PLACINGS)
def test_islands_never_overlap_or_leave_the_picture(placing):
    board = ring(PLACINGS[placing])
    layout = layout_of(board)
    centres = [(spot.x, spot.y) for spot in layout.spots.values()]
    assert min(math.dist(*pair) for pair in combinations(centres, 2)) >= SPACING - 3
    assert all(90 < x < layout.width - 90 and 90 < y < layout.height - 90 for x, y in centres)
    assert max(layout.width, layout.height) <= 4 * SPACING * len(centres)
    assert len(ElementTree.fromstring(draw_board(board)).findall("g/title")) == len(centres)


def test_a_heap_of_islands_is_spread_in_a_few_tries_for_each():
    with mock.patch("math.cos", wraps=math.cos) as tries:
        layout_of(ring(PLACINGS["one point"]))
    assert 200 < tries.call_count < 200 * 15


@pytest.mark.parametrize("key", built_in_maps())
def test_a_built_in_map_keeps_its_shape(key):
    board = built_in_maps()[key]
    spots = layout_of(board).spots.values()
    scales = [
        math.dist((one.x, one.y), (other.x, other.y))
        / math.dist((one.island.x, one.island.y), (other.island.x, other.island.y))
        for one, other in combinations(spots, 2)
    ]
    assert max(scales) / min(scales) < 1.02


def test_names_stay_text():
    board = ring([(0, 0), (1, 0), (0, 1)], HOSTILE)
    one, other, _ = board.islands
    state = new_game(board, 2).with_holdings({one: Holding(0, castle=True)})
    marks = Marks({one: "selected"}, [Arrow(one, other, "attack", 0, HOSTILE)], {one})
    for markup in (
        draw_board(state, [HOSTILE, ""], marks, link='?"&island='),
        draw_thumbnail(board, state.islands, HOSTILE),
        map_in_words(state, [HOSTILE, ""]),
    ):
        tree = ElementTree.fromstring(markup)
        assert not list(tree.iter("script"))
        assert HOSTILE in "".join(tree.itertext()) + tree.get("aria-label", "")


def test_the_artwork_has_all_that_is_drawn():
    board = built_in_maps()["known-world"]
    state = new_game(board, 4).with_holdings(
        {
            "anvil": Holding(0, True, "city", False, 2, (0, 1, 2)),
            "cinder": Holding(1, base="village", defense=True),
            "ochre": Holding(2, boats=1),
            "claypan": Holding(3, boats=1),
        }
    )
    marks = Marks({"anvil": "selected", "ochre": "option"}, threatened={"anvil"})
    art = ElementTree.fromstring(game_art())
    picture = ElementTree.fromstring(draw_board(state, marks=marks))
    used = {use.get("href") for tree in (picture, art) for use in tree.iter("use")}
    icons = "".join(map(icon, RESOURCES))
    used |= set(re.findall(r"url\((#[^)]+)\)", draw_board(state) + icons))
    assert {"#art-army2", "#art-seat3", "#art-danger", "#stamp-ore", "#stamp-ore-land"} <= used
    assert used <= {f"#{each.get('id')}" for each in art.iter()}


def test_the_text_form_gives_pieces_and_neighbours():
    state = new_game(built_in_maps()["known-world"], 2)
    state = state.with_holdings({"frosthold": Holding(1, True, "village", False, 2, (0, 1))})
    first = ElementTree.fromstring(map_in_words(state, ["Ada", "Bo"]))[0]
    assert "".join(first.itertext()) == (
        "Frosthold, wheat on 1. Owned by Bo: a castle, a village, an army, a +1 army and 2 boats. "
        "Lanes to Pinereach and Redcliff."
    )
