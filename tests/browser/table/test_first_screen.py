"""A phone shows the board, what just happened and what to do, without scrolling."""

import pytest
from playwright.sync_api import expect

from games.engine.actions import Attack, BeginCombat, EndTurn, PickWild, PlaceCastle, Roll
from games.play import chat
from tests.support.browser import assert_accessible
from tests.support.games import act, fresh, load_dice, past_setup, start_game
from tests.support.scenes import crowded, frontier

SCREENS = [{"width": w, "height": h} for w, h in ((390, 664), (390, 844), (360, 640))]
_HIDDEN = """selectors => selectors.filter(selector => {
    const box = document.querySelector(selector)?.getBoundingClientRect();
    const dock = selector.startsWith(".dock") ? null : document.querySelector(".dock");
    const floor = dock?.getBoundingClientRect().top ?? innerHeight;
    return !box?.height || box.top < 0 || box.bottom > floor + 1 || box.right > innerWidth + 1;
})"""


def assert_in_view(page, *selectors):
    for screen in SCREENS:
        page.set_viewport_size(screen)
        page.evaluate("new Promise(done => requestAnimationFrame(() => setTimeout(done)))")
        hidden = page.evaluate(_HIDDEN, ["#status h1", "#map .board", *selectors])
        assert hidden == [], screen
        assert page.evaluate("document.documentElement.scrollWidth") == screen["width"]


def test_a_newcomers_first_turn(sit):
    table = act(start_game(), PlaceCastle("frosthold"))
    load_dice(table, 6)
    page = sit(table, phone=True).page
    assert_in_view(page, ".latest", ".turn .hint", ".dock .prompt")
    for action, shown in (
        (PlaceCastle("sunspire"), (".latest", ".turn .hint", ".dock .main")),
        (Roll(), (".turn .outcome", ".turn .hint", ".dock .picking")),
        (PickWild("wood"), (".turn .outcome", ".turn .hint", ".turn .tile b", ".dock .main")),
        (EndTurn(), (".latest", ".turn > p", ".dock .prompt")),
    ):
        act(table, action)
        page.reload()
        assert_in_view(page, *shown)


def test_a_battle_among_four_and_the_news_of_it(sit):
    table = crowded()
    load_dice(table, 6, 1, 1)
    page = sit(table, phone=True).page
    assert_in_view(page, ".turn .attack-list button", ".dock .main")
    act(table, BeginCombat(), Attack("heartstone", "cinder", 1))
    page.reload()
    assert_in_view(page, ".turn .outcome", ".turn .attack-list button", ".dock .main")

    act(table, EndTurn())
    page = sit(table, 1, phone=True).page
    expect(page.locator(".latest")).to_contain_text("Cinder")
    assert_in_view(page, ".latest", ".turn h2", ".dock .main")


@pytest.mark.parametrize(("seats", "result"), [(2, ".ending .gold"), (4, ".turn > p")])
def test_after_resigning_the_result_is_in_view(sit, seats, result):
    red = sit(past_setup(seats), phone=True, viewport=SCREENS[0])
    red.resign()
    assert_in_view(red.page, ".turn h2", result)


@pytest.mark.parametrize("javascript", [True, False])
def test_chat_is_a_tap_away_and_back_closes_it(sit, javascript):
    table = frontier()
    for number in range(12):
        chat.say(table.game.pk, table.players[1].user, f"Remark {number}")
    red = sit(table, phone=True, javascript=javascript, viewport=SCREENS[0])
    page, field = red.page, red.page.get_by_label("Message", exact=True)
    page.get_by_role("link", name="Chat 12 unread").tap()
    expect(page.get_by_text("Remark 11")).to_be_in_viewport(ratio=1)
    expect(field).to_be_in_viewport(ratio=1)
    if javascript:
        assert_accessible(page)
        expect(page.locator("#unread")).to_be_empty()
    page.go_back()
    expect(field).not_to_be_in_viewport()
    expect(page.locator("#status")).to_be_in_viewport()

    page.locator("#to-chat").tap()
    field.fill("Enough")
    red.press(red.button("Send"))
    expect(page.get_by_text("Enough")).to_be_in_viewport(ratio=1)
    assert fresh(table).players[1].unread_messages == 1
    page.touchscreen.tap(200, 20)
    expect(field).not_to_be_in_viewport()


def test_chat_opens_over_a_sheet_and_leaves_it_open(sit):
    red = sit(frontier())
    red.select("Heartstone")
    red.page.locator("#to-chat").click()
    expect(red.page.locator("#chat:target")).to_be_focused()
    red.page.keyboard.press("Escape")
    expect(red.page.locator("#to-chat")).to_be_focused()
    expect(red.page.locator("#chat:target")).to_have_count(0)
    expect(red.sheet).to_be_visible()
    red.page.go_back()
    expect(red.sheet).to_have_count(0)
