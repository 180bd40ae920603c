import re

import pytest
from PIL import ImageChops, ImageColor, ImageFilter

from games.drawing import tiles
from games.drawing.board import draw_board
from games.drawing.layout import layout_of
from games.drawing.marks import Arrow, Marks
from games.drawing.position_picture import draw_position
from games.drawing.standalone import colour
from games.engine.setup import new_game
from games.engine.state import Holding
from games.maps import built_in_maps
from tests.support.big import big_board

NARROWS = built_in_maps()["the-narrows"]
ISLANDS = list(NARROWS.islands)
FULL = Holding(1, base="city", defense=True, boats=12, armies=(0, 0, 1, 1, 2, 2))
STATE = new_game(NARROWS, 2).with_holdings(
    {ISLANDS[0]: Holding(0, castle=True), ISLANDS[1]: FULL, ISLANDS[2]: Holding(0, boats=1)}
)


@pytest.fixture
def kept(monkeypatch):
    monkeypatch.setattr(tiles, "kept", tiles.KeptTiles())
    return tiles.kept


def test_the_tiles_add_up_to_the_board_of_the_game_page():
    layout = layout_of(NARROWS)
    marks = Marks(arrows=[Arrow(ISLANDS[0], ISLANDS[-1], "sailed", 1)], threatened={ISLANDS[0]})
    # At one pixel a unit no island is moved to the nearest pixel.
    pasted = draw_position(STATE, marks, layout.width, layout.height)
    whole = tiles.blank(*pasted.size, colour("--sea"))
    markup = re.sub("</?svg[^>]*>", "", draw_board(STATE, marks=marks))
    tiles.paste(whole, tiles.Tile(markup, (0, 0, *pasted.size)))
    apart = ImageChops.difference(pasted, whole).convert("L").filter(ImageFilter.MinFilter(3))
    assert apart.getextrema()[1] < 10


def test_the_artwork_has_the_pages_colours():
    picture = draw_position(STATE, Marks(), 540, 540)
    common = {rgb for count, rgb in picture.getcolors(540 * 540) if count > 200}
    assert {ImageColor.getrgb(each) for each in ("#c8372d", "#1f5fbf", "#74b562")} <= common


def test_a_position_never_seen_needs_no_new_tile_for_pieces_seen_on_other_islands(kept):
    def with_fleet_on(island):
        held = {each: Holding(1, base="village") for each in ISLANDS[:2]} | {island: FULL}
        draw_position(new_game(NARROWS, 2).with_holdings(held), Marks(), 100, 100)
        return set(kept.tiles)

    assert with_fleet_on(ISLANDS[0]) == with_fleet_on(ISLANDS[1])


def test_the_largest_map_takes_two_tiles(kept):
    draw_position(big_board(), Marks(), 100, 100)
    assert len(kept.tiles) == 2


def test_tiles_are_dropped_past_the_limit_and_the_picture_is_the_same(kept, monkeypatch):
    monkeypatch.setattr(tiles, "MOST_BYTES_KEPT", 20_000)
    squeezed = draw_position(STATE, Marks(), 100, 100)
    assert 0 < sum(len(each.image.tobytes()) for each in kept.tiles.values()) < 20_000
    monkeypatch.undo()
    assert squeezed == draw_position(STATE, Marks(), 100, 100)
