import cmath
import math
import random
import re
from itertools import combinations
from unittest import mock
from xml.etree import ElementTree

import pytest
from PIL import Image, ImageDraw

from games.drawing.bent_lanes import lane_way
from games.drawing.board import draw_board
from games.drawing.coasts import coast_points
from games.drawing.islands import land_box, ribbon_box
from games.drawing.layout import SPACING, Box, layout_of
from games.drawing.marks import Arrow, Marks, PlannedPieces
from games.drawing.overlays import arrow_art, battle_dice_art
from games.drawing.paths import length_of, without_start
from games.drawing.sea import course
from games.drawing.standalone import standalone
from games.drawing.tags import game_art, icon
from games.drawing.thumbnail import draw_thumbnail
from games.drawing.words import map_in_words
from games.engine.board_format import read_board
from games.engine.cards import RESOURCES
from games.engine.setup import new_game, seat_counts
from games.engine.state import Holding
from games.maps import built_in_maps

HOSTILE = "</text><script>alert('&\"')</script>" + "W" * 40
TIDIED = [key for key, board in built_in_maps().items() if not board.is_hand_drawn]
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
    layout = layout_of(built_in_maps()[key])
    for one, other in combinations(layout.spots.values(), 2):
        drawn = complex(one.x - other.x, one.y - other.y)
        given = complex(one.island.x - other.island.x, one.island.y - other.island.y)
        assert abs(math.degrees(cmath.phase(drawn / given))) < 30


@pytest.mark.parametrize("key", TIDIED)
def test_names_can_be_read_on_a_phone(key):
    board = built_in_maps()[key]
    layout = layout_of(board)
    name = standalone(draw_board(board)).find(".//text[@class='name']")
    size = float(name.get("font-size").removesuffix("px"))
    assert size * 390 / max(layout.width, layout.height) >= 11


def test_earth_fits_a_phone_without_scrolling():
    picture = ElementTree.fromstring(draw_board(built_in_maps()["earth"]))
    assert max(int(picture.get("width")), int(picture.get("height"))) <= 390


def test_earths_lanes_cross_no_land_but_their_own_ends():
    board = built_in_maps()["earth"]
    layout, coasts = layout_of(board), coast_points(board)
    land = Image.new("L", (layout.width, layout.height), 255)
    for index, island in enumerate(board.islands):
        ImageDraw.Draw(land).polygon(coasts[island], index)
    for lane in board.lanes:
        crossed = {
            land.getpixel(without_start(line, step)[0])
            for line in lane_way(board, *lane)
            for step in range(0, round(length_of(line)), 5)
        }
        assert crossed == {255, *map(list(board.islands).index, lane)}, lane


def plaques(markup, kind):
    """The boxes of the rectangles in the groups of this class."""
    for group in ElementTree.fromstring(markup).iter("g"):
        if kind in group.get("class", "").split():
            x, y = map(int, re.findall(r"\d+", group.get("transform", "0 0")))
            for rect in group.findall("rect"):
                left, top, *size = (float(rect.get(each)) for each in ("x", "y", "width", "height"))
                yield Box(x + left, y + top, *size)


@pytest.mark.parametrize("key", built_in_maps())
def test_no_plaque_covers_another_island_or_seems_to_name_it(key):
    board = built_in_maps()[key]
    spots = layout_of(board).spots
    state = new_game(board, seat_counts(board)[0])
    state = state.with_holdings(dict.fromkeys(spots, Holding(0, boats=1)))

    def check(box, *own):
        middle = box.left + box.width / 2, box.top + box.height / 2
        assert min(spots, key=lambda each: math.dist(middle, spots[each][1:3])) in own
        for island in spots.keys() - own:
            assert not box.overlap(land_box(spots[island])), (own, island)
            assert not box.overlap(ribbon_box(spots[island])), (own, island)

    plan = PlannedPieces(0, ("boat", "army0", "city"))
    markup = draw_board(state, marks=Marks(planned=dict.fromkeys(spots, plan)))
    for kind in ("isle", "ghost"):
        for island, box in zip(spots, plaques(markup, kind), strict=True):
            check(box, island)
    for way in (*board.lanes, *(lane[::-1] for lane in board.lanes)):
        (label,) = plaques(arrow_art(Arrow(*way, "won", 0), board)[1], "arrow")
        check(label, *way)
        battle = {"source": way[0], "target": way[1], "seat": 0, "defender": 1}
        marks = Marks(battle=battle | {"dice": [3, 4], "army": 1, "bonus": 3})
        dice = plaques(battle_dice_art(marks, board), "battle-box")
        for island, box in zip(way, dice, strict=True):
            check(box, island)


@pytest.mark.parametrize("key", TIDIED)
def test_no_lane_passes_under_a_third_island(key):
    board = built_in_maps()[key]
    spots = layout_of(board).spots
    for lane in board.lanes:
        numbers = list(map(int, re.findall(r"-?\d+", course(board, [lane]))))
        start, bend, end = map(complex, numbers[::2], numbers[1::2])
        for share in (step / 10 for step in range(1, 10)):
            at = (1 - share) ** 2 * start + 2 * share * (1 - share) * bend + share**2 * end
            for island in spots.keys() - lane:
                assert abs(at - complex(*spots[island][1:3])) > 90, (lane, island)


def test_an_open_islands_lanes_stand_out():
    board = built_in_maps()["known-world"]
    picture = ElementTree.fromstring(draw_board(board, marks=Marks({"frosthold": "selected"})))
    lanes = [course(board, [lane]) for lane in board.lanes if "frosthold" in lane]
    assert len(lanes) == 2
    assert picture.find("path[@class='open-lanes']").get("d") == "".join(lanes)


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
