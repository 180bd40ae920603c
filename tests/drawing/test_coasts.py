"""Hand-drawn maps in the pages' SVG and in pictures."""

import math
import re
from itertools import combinations
from xml.etree import ElementTree

import pytest
from PIL import ImageColor

from games.drawing import tiles
from games.drawing.bent_lanes import detour, lane_way
from games.drawing.board import draw_board
from games.drawing.layout import GUTTER, SPACING, layout_of
from games.drawing.marks import Arrow, Marks
from games.drawing.position_picture import draw_position
from games.drawing.standalone import colour
from games.drawing.thumbnail import draw_thumbnail
from games.engine.board_format import read_board
from games.engine.setup import new_game
from games.engine.state import Holding
from tests.support.hand_drawn import BEND, WRAP, drawn_board, drawn_data, scribbled

BOARD = drawn_board()
LAYOUT = layout_of(BOARD)
STATE = new_game(BOARD, 2).with_holdings({"heartstone": Holding(1, base="village")})


def signs_of(board):
    signs = ElementTree.fromstring(draw_board(board)).iterfind(".//g[@class='signpost']")
    return [
        (sign.find("text").text, *map(int, re.findall(r"\d+", sign.get("transform"))[:2]))
        for sign in signs
    ]


def test_islands_stay_where_their_author_put_them_with_room_for_their_pieces():
    for island in BOARD.islands.values():
        assert math.dist(LAYOUT.spots[island.id].at, LAYOUT.place((island.x, island.y))) < 1
    assert min(math.dist(a.at, b.at) for a, b in combinations(LAYOUT.spots.values(), 2)) > SPACING


def test_a_picture_has_the_resource_inside_the_coast_and_the_owner_along_it():
    picture = draw_position(STATE, Marks(), LAYOUT.width, LAYOUT.height)
    island = BOARD.islands["heartstone"]
    x, y = LAYOUT.place((island.x + island.coast[0][0], island.y + island.coast[0][1] - 20))
    inwards = [picture.getpixel((round(x) - step, round(y))) for step in range(-40, 40)]
    colours = colour("--sea"), colour("--seat", "seat-1"), colour("--land", "ore")
    places = [inwards.index(ImageColor.getrgb(each)) for each in colours]
    assert places == sorted(places)


def test_all_land_lies_under_all_lanes_and_names():
    markup = draw_board(STATE)
    assert markup.count('class="shore ') == len(BOARD.islands) - 1
    assert markup.rindex('class="shore ') < markup.index('class="lanes"') < markup.index('"isle ')


def test_a_lane_follows_its_bend_in_both_directions():
    ((_, via, _),) = there = lane_way(BOARD, *BEND)
    assert via == LAYOUT.place((670, 520))
    assert lane_way(BOARD, *BEND[::-1]) == [there[0][::-1]]


@pytest.mark.parametrize(
    ("lane", "axis"), [(WRAP, 0), (WRAP[::-1], 0), (("northfold", "southdown"), 1)]
)
def test_a_wrapping_lane_leaves_by_the_near_edge_and_says_where_it_leads(lane, axis):
    data = drawn_data() | {"bends": [{"lane": list(lane), "wraps": True}]}
    board = read_board(data | {"lanes": [*data["lanes"], list(lane)]})
    layout = layout_of(board)
    low, high = sorted(lane, key=lambda end: layout.spots[end].at[axis])
    leaving, arriving = lane_way(board, low, high)
    assert leaving[-1][axis] < GUTTER
    assert arriving[0][axis] > layout[axis] - GUTTER
    signs = sorted(signs_of(board), key=lambda sign: sign[1 + axis])
    assert [sign[0] for sign in signs] == [f"To {board.islands[end].name}" for end in (high, low)]


def test_signs_on_one_edge_keep_apart_and_their_names_stay_text():
    data, lane = drawn_data(), ["westlea", "ochre"]
    data["islands"][9]["name"] = "<b>&West"
    data["lanes"].append(lane)
    data["bends"].append({"lane": lane, "wraps": True})
    right = [sign for sign in signs_of(read_board(data)) if sign[0] == "To <b>&West"]
    assert len(right) == 2
    assert abs(right[0][2] - right[1][2]) > 170


def test_a_long_voyage_wraps_only_if_its_shortest_way_does():
    assert len(detour(BOARD, "redcliff", "eastmoor")) == 2
    assert detour(BOARD, "frosthold", "dawnwatch") is None


def test_a_thumbnail_colours_the_land():
    picture = ElementTree.fromstring(draw_thumbnail(BOARD, STATE.islands))
    shapes = {path.get("class"): path.get("d").count("z") for path in picture}
    assert (shapes["region seat-1"], shapes["region unheld"]) == (1, len(BOARD.islands) - 2)


def test_the_worst_scribble_takes_two_tiles(monkeypatch):
    monkeypatch.setattr(tiles, "kept", tiles.KeptTiles())
    draw_position(read_board(scribbled()), Marks(), 100, 100)
    assert len(tiles.kept.tiles) == 2


@pytest.mark.parametrize("size", [1e-300, 1, 1_000_000])
def test_a_drawing_that_is_all_on_one_spot_is_still_drawn(size):
    data = scribbled(3, reach=0) | {"width": size, "height": size}
    for island in data["islands"]:
        island |= {"x": 0, "y": 0}
    bends = [{"via": [[0, 0]] * 4}, {"via": [[0, 0], [size, size]], "wraps": True}]
    data["bends"] = [bend | {"lane": lane} for bend, lane in zip(bends, data["lanes"], strict=True)]
    board = read_board(data)
    marks = Marks(arrows=[Arrow(*lane, "won", 0) for lane in board.lanes])
    assert len({spot.at for spot in layout_of(board).spots.values()}) == 3
    assert draw_board(board, marks=marks).count('class="arrow ') == 2
    assert max(draw_position(board, marks, 100, 100).size) == 100
