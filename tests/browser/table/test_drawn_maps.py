"""A map with coasts and a wrapping lane, on the game page."""

from dataclasses import replace

from playwright.sync_api import expect

from games.drawing.layout import layout_of
from games.engine.state import Holding
from games.maps import built_in_maps
from tests.browser.table.test_sheets import differences
from tests.support.browser import assert_accessible
from tests.support.games import arrange, start_game
from tests.support.hand_drawn import drawn_board
from tests.support.scenes import frontier

ON_SCREEN = """([x, y]) => {
  const board = document.querySelector("#map .board");
  const point = new DOMPoint(x, y).matrixTransform(board.getScreenCTM());
  return [point.x, point.y];
}"""
BOATS_LEAPS = """() => document.querySelector(".props > g").getAnimations()[0].effect
  .getKeyframes().filter(({ easing }) => easing.startsWith("step")).length"""


def test_a_boat_sails_over_the_edge_to_land_that_was_tapped_by_its_coast(sit):
    board = drawn_board()
    table = arrange(frontier(board=board), {"westlea": Holding(0, base="village", boats=1)})
    red = sit(table, motion=True)
    page, island = red.page, board.islands["eastmoor"]
    assert_accessible(page)
    looks = "island=westlea", "island=cinder", "boat=westlea&island=eastmoor"
    assert differences(red, *looks) == []

    page.clock.install(time=0)
    page.clock.pause_at(60)
    red.select("Westlea")
    across, down = island.coast[3]
    shore = layout_of(board).place((island.x + 0.93 * across, island.y + 0.93 * down))
    page.mouse.click(*page.evaluate(ON_SCREEN, shore))
    expect(red.sheet.get_by_role("heading", name="Eastmoor")).to_be_visible()
    expect(page.locator(".arrow.sailed > path[transform]")).to_have_count(2)

    with page.expect_response("**/move/*") as reply:
        red.press(red.button("Sail here"))
    assert "<clipPath" not in reply.value.text()
    assert "lane-edges" not in reply.value.text()
    page.clock.run_for(100)
    assert page.evaluate(BOATS_LEAPS) == 1
    expect(page.locator("#land11 > .shore")).to_have_class(
        ["shore wool seat-0 claimed", "shore wool earlier"]
    )
    page.clock.run_for(2000)
    expect(page.locator("#map .shore")).to_have_count(len(board.islands) - 1)
    expect(page.locator("#map clipPath")).to_have_count(len(board.islands) - 1)
    expect(page.locator("#map .signpost")).to_have_count(2)


def test_a_phone_shows_a_wide_map_whole_until_there_is_a_home_to_start_at(sit):
    table = start_game(board=replace(built_in_maps()["earth"], width=1500))  # too wide to read
    mover = sit(table, table.mover.seat, phone=True)
    expect(mover.page.locator("#zoom")).to_have_attribute("aria-pressed", "false")
    mover.place_castle("Cape")
    mover.page.reload()
    expect(mover.page.locator("#zoom")).to_have_attribute("aria-pressed", "true")
    expect(mover.island("Cape")).to_be_in_viewport()
