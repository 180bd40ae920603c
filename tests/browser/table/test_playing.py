"""Playing on the game page: by touch, by keyboard and without JavaScript."""

import pytest
from playwright.sync_api import expect

from games.engine.actions import PlaceCastle
from games.engine.cards import cards
from games.engine.state import Holding
from games.play import chat, offers
from tests.support.browser import assert_accessible
from tests.support.games import (
    act,
    all_have_played,
    arrange,
    fresh,
    load_dice,
    past_setup,
    start_game,
)
from tests.support.scenes import crowded, frontier

# Notes, for each reply, the regions that differ from it once they are patched.
COMPARE_WITH_REPLIES = """() => {
  window.differing = [];
  document.querySelector("#table").addEventListener("htmx:beforeSwap", ({ detail }) => {
    const reply = new DOMParser().parseFromString(detail.serverResponse, "text/html");
    reply.querySelector("#prebuilt-sheets").removeAttribute("data-sheets");
    for (const stub of reply.querySelectorAll(".kept")) {
      stub.replaceWith(document.querySelector(`#${stub.parentNode.id} .isle`).cloneNode(true));
    }
    const differs = (part) => !document.querySelector(part).isEqualNode(reply.querySelector(part));
    differing.push(["#map .board", "#play", "#players"].filter(differs));
  });
}"""


@pytest.mark.parametrize("javascript", [True, False])
def test_a_turn_with_every_kind_of_move_takes_three_taps_a_move_at_most(sit, javascript):
    table = arrange(frontier(cards(1, 1, 1, 3, 6)), phase="income")
    load_dice(table, 6, 6, 1)
    red = sit(table, phone=True, javascript=javascript)
    if javascript:
        red.page.evaluate(COMPARE_WITH_REPLIES)
    for move in (
        red.roll,
        lambda: red.pick_wild("wood"),
        lambda: red.build("boat", "Heartstone"),
        lambda: red.upgrade("Heartstone", 1),
        lambda: red.sail("Heartstone", "Anvil", [0]),
        lambda: red.build("village", "Anvil"),
        red.undo,
        lambda: red.bank_trade("ore", "brick"),
        lambda: red.attack("Heartstone", "Cinder", 2),
        lambda: red.build("village", "Cinder"),
        red.end_turn,
    ):
        red.presses, version = 0, red.version
        move()
        assert red.version > version
        assert red.presses <= 3
    expect(red.page.get_by_role("heading", name="blue’s turn")).to_be_visible()
    if javascript:
        differing = red.page.evaluate("differing")
        assert len(differing) >= 11
        assert not any(differing)
    patched = red.page.locator("#map .isle").evaluate_all("all => all.map(g => g.outerHTML)")
    red.page.reload()
    assert (
        red.page.locator("#map .isle").evaluate_all("all => all.map(g => g.outerHTML)") == patched
    )
    islands = fresh(table).state.islands
    assert islands["anvil"] == Holding(0, boats=1, armies=(0,))
    assert islands["cinder"] == Holding(0, base="village", boats=1, armies=(2,))


def test_a_first_turn_by_keyboard(sit):
    table = act(start_game(), PlaceCastle("frosthold"))
    load_dice(table, 1)
    red = sit(table)
    page = red.page

    def choose(name, key="Tab"):
        for presses in range(60):
            label = page.evaluate(
                "() => { const on = document.activeElement;"
                " return on.matches('a, button') ? on.textContent.trim() : '' }"
            )
            if label.startswith(name):
                heading = page.locator("#status").element_handle()
                page.keyboard.press("Enter")
                red.await_answer(heading)
                return presses
            page.keyboard.press(key)
        raise AssertionError(f"{key} never reaches {name}")

    choose("Sunspire")
    expect(red.sheet).to_be_focused()
    page.keyboard.press("Escape")
    expect(red.island("Sunspire")).to_be_focused()
    choose("Sunspire")
    steps = ["Place my castle", "Roll", "Boat", "Sunspire", "Ochre", "Sail here", "Village"]
    assert max(choose(name) for name in steps) <= 8
    expect(page.locator("#news")).to_have_text("You built a village on Ochre.")
    assert choose("End turn", "Shift+Tab") <= 3
    assert fresh(table).game.seat == 1


@pytest.mark.parametrize("javascript", [True, False])
def test_players_haggle_and_one_resigns(sit, javascript):
    table = all_have_played(past_setup())
    red, blue = (sit(table, seat, javascript=javascript) for seat in (0, 1))
    red.offer({"wood": 1}, {"ore": 1})
    blue.page.reload()
    blue.counter({"ore": 1}, {"wood": 1, "wool": 1})
    red.page.reload()
    red.accept()
    assert fresh(table).state.hands[0] == cards(0, 1, 1, 0, 2)
    blue.page.reload()
    blue.say("Too dear for me")
    blue.resign()
    red.page.reload()
    expect(red.page.get_by_role("heading", name="You won")).to_be_visible()
    expect(red.page.get_by_text("Too dear for me")).to_be_visible()


def test_the_hand_and_main_button_stay_in_reach_and_islands_are_finger_sized(sit):
    red = sit(crowded(), phone=True, viewport={"width": 390, "height": 660})
    page = red.page
    assert page.evaluate("document.documentElement.scrollWidth") == 390
    for island in page.locator("#map a[id]").all():
        box = island.bounding_box()
        assert min(box["width"], box["height"]) >= 44
    red.select("Lodestone")
    island, sheet = red.island("Lodestone").bounding_box(), red.sheet.bounding_box()
    assert island["y"] + island["height"] <= sheet["y"] + 1
    page.evaluate("scrollTo(0, 9999)")
    expect(page.get_by_role("link", name="Your cards")).to_be_in_viewport(ratio=1)
    expect(page.get_by_text("End turn")).to_be_in_viewport(ratio=1)


@pytest.mark.parametrize("dark", [False, True], ids=["light-desktop", "dark-phone"])
def test_every_phase_is_accessible(sit, dark):
    table = act(start_game(), PlaceCastle("frosthold"))
    load_dice(table, 6)
    red = sit(table, dark=dark, phone=dark)
    for step in (lambda: red.place_castle("Sunspire"), red.roll, lambda: red.pick_wild("ore")):
        assert_accessible(red.page)
        step()

    table = crowded()
    blue = table.players[1].user
    offers.make(table.game.pk, blue, cards(brick=1), cards(wool=2))
    chat.say(table.game.pk, blue, "Leave Anvil alone")
    red.page.goto(f"/games/{table.game.pk}/")
    red.page.evaluate("document.querySelectorAll('.drawers details').forEach(d => d.open = true)")
    for step in (
        lambda: red.select("Ironpeak"),
        lambda: red.press(red.island("Westlea")),
        lambda: red.press(red.page.get_by_role("link", name="Your cards")),
        lambda: red.press(red.page.get_by_role("link", name="Trade with a player")),
        lambda: (red.close_sheet(), red.attack("Heartstone", "Cinder", 1), red.close_sheet()),
        red.end_turn,
    ):
        assert_accessible(red.page)
        step()
    assert_accessible(red.page)

    red = sit(past_setup(), dark=dark, phone=dark)
    red.resign()
    assert_accessible(red.page)


def test_the_map_zooms_by_pinch_and_an_arrow_leads_to_its_attack(sit):
    red = sit(frontier(), phone=True)
    page = red.page
    fingers = page.context.new_cdp_session(page)
    for kind, reach in (("touchStart", 30), ("touchMove", 50), ("touchMove", 70)):
        points = [{"x": 220 + side * reach, "y": 330} for side in (-1, 1)]
        fingers.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    fingers.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    expect(red.button("Zoom the map")).to_have_attribute("aria-pressed", "true")
    width = page.locator(".board").bounding_box()["width"]
    assert width > 600

    red.press(page.locator(".arrow.attack text"))
    expect(red.sheet.get_by_role("heading")).to_have_text("Cinder")
    assert page.locator(".board").bounding_box()["width"] == width
