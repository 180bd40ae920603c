"""Planning on a phone."""

import re

import pytest
from playwright.sync_api import expect

from games.engine.actions import EndTurn
from games.engine.cards import cards
from games.engine.state import Holding
from tests.support.browser import assert_accessible
from tests.support.games import act, arrange, fresh, load_dice, past_setup, sweep_now


@pytest.mark.parametrize("javascript", [True, False])
def test_a_plan_is_made_carried_out_and_stopped_by_a_threat(sit, javascript):
    table = past_setup()
    castles = {"frosthold": Holding(0, castle=True), "sunspire": Holding(1, castle=True)}
    islands = dict.fromkeys(table.state.islands) | castles
    table = arrange(table, islands, {1: cards(wood=2, wool=1)}, phase="building", rolls_left=0)
    blue = sit(table, 1, phone=True, javascript=javascript)
    page = blue.page

    def red_ends_a_turn(islands=None):
        act(arrange(table, islands, phase="building", rolls_left=0), EndTurn())
        load_dice(table, 2)
        sweep_now()
        blue.await_version(fresh(table).game.seq) if javascript else page.reload()

    blue.press(page.get_by_role("link", name="Plan your next turns"))
    blue.press(blue.island("Ochre"))
    for piece in ("Village", "City", "Army"):
        blue.press(blue.button(re.compile(f"^{piece}")))
    blue.press(blue.sheet.get_by_role("link", name="Your plan"))
    rows = ["Boat on Sunspire", "Village on Ochre", "City on Ochre", "Army on Ochre"]
    expect(blue.sheet.get_by_role("listitem")).to_contain_text(rows)
    expect(page.locator("#map .ghost use")).to_have_count(4)
    if javascript:
        assert_accessible(page)

    red_ends_a_turn()
    expect(page.get_by_role("heading", name="red’s turn")).to_be_visible()
    expect(blue.sheet.get_by_role("listitem")).to_contain_text(rows[2:])
    expect(page.locator("#map .ghost use")).to_have_count(2)
    assert fresh(table).state.islands["ochre"] == Holding(1, base="village", boats=1)
    blue.close_sheet()

    neighbours = table.state.board.neighbours
    camp = next(
        each for each in neighbours["ochre"] if each not in ("sunspire", *neighbours["sunspire"])
    )
    red_ends_a_turn({camp: Holding(0, base="village", boats=1, armies=(0,))})
    expect(page.get_by_text("Your plan stopped. An opponent could take")).to_contain_text("Ochre")
    expect(blue.button("Roll")).to_be_visible()
