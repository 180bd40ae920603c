"""A phone shows the board, the players, what just happened and what to do, without scrolling."""

from datetime import timedelta
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect

from accounts.models import HeldWords
from games.engine.actions import Attack, BeginCombat, EndTurn, PickWild, Roll
from games.engine.state import Holding
from games.engine.turn import legal_actions
from games.play import chat
from tests.support.browser import assert_accessible
from tests.support.games import act, arrange, fresh, load_dice, past_setup, start_game
from tests.support.scenes import crowded, frontier

PHONE, SHORT_PHONE = {"width": 390, "height": 844}, {"width": 360, "height": 640}
TALLEST_PAGE = 1300
_ALWAYS = ("#status h1", ".game-name", "#map .board", "#players li")
_HIDDEN = """selectors => selectors.filter(selector => {
    const boxes = [...document.querySelectorAll(selector)].map(one => one.getBoundingClientRect());
    const shown = boxes.filter(box => box.height);
    const dock = selector.startsWith(".dock") ? null : document.querySelector(".dock");
    const floor = dock?.getBoundingClientRect().top ?? innerHeight;
    const isOut = box => box.top < 0 || box.bottom > floor + 1 || box.right > innerWidth + 1;
    return !shown.length || shown.some(isOut);
})"""
_CUT_SHORT = "all => all.filter(each => each.scrollWidth > each.clientWidth).length"


def assert_in_view(page, *selectors, if_tall=()):
    """Whatever matches is on a short phone's first screen. `if_tall` needs a usual phone."""
    for screen, wanted in ((SHORT_PHONE, selectors), (PHONE, (*selectors, *if_tall))):
        page.set_viewport_size(screen)
        page.evaluate("new Promise(done => requestAnimationFrame(() => setTimeout(done)))")
        assert page.evaluate(_HIDDEN, [*_ALWAYS, *wanted]) == [], screen
        assert page.evaluate("document.documentElement.scrollWidth") == screen["width"]
        assert page.locator(".subject, .counts").evaluate_all(_CUT_SHORT) == 0
    assert page.evaluate("document.documentElement.scrollHeight") < TALLEST_PAGE


@pytest.mark.parametrize("seats", [2, 4])
def test_each_phase_of_a_newcomers_first_turn(sit, seats):
    table = start_game(seats)
    while table.state.seat:
        table = act(table, legal_actions(table.state)[0])
    load_dice(table, 6)
    page = sit(table, phone=True).page
    expect(page.locator("#players .counts")).to_have_count(seats)
    assert_in_view(page, ".log li", ".hint", if_tall=[".turn h2", ".turn > .chips"])
    for action, shown in (
        (legal_actions(table.state)[0], (".turn h2", ".dock .main")),
        (Roll(), (".turn h2", ".dock .picking")),
        (PickWild("wood"), (".shop a", ".dock .main")),
        (EndTurn(), (".turn > :first-child", ".dock .hand")),
    ):
        act(table, action)
        page.reload()
        assert_in_view(page, ".log li", *shown, if_tall=[".turn > *:not(.due)", "#status time"])
    expect(page.locator(".log li:visible")).to_have_count(3)


def _at_war():
    return arrange(frontier(), {"anvil": Holding(1, base="city", boats=1, armies=(1, 1))})


@pytest.mark.parametrize("position", [_at_war, crowded])
def test_a_battle_and_the_wait_after_it(sit, position):
    table = position()
    load_dice(table, 6, 1, 1)
    red = sit(table, phone=True)
    page, always = red.page, (".log li", ".warnings")
    best_attack = ".attacks button:first-child"
    assert_in_view(page, *always, ".shop a", ".dock .main", if_tall=[best_attack])
    assert_accessible(page, both_themes=True)

    red.select("Heartstone")
    expect(page.locator(":is(.shop, .tiles) b:visible", has_text="Boat")).to_have_count(1)
    expect(page.locator("button:disabled:visible")).to_have_count(0)
    assert page.evaluate("document.documentElement.scrollHeight") < TALLEST_PAGE

    act(table, BeginCombat(), Attack("heartstone", "cinder", 1))
    page.goto(f"/games/{table.game.pk}/")
    assert_in_view(page, *always, ".dock .main", if_tall=[".shop a"])
    red.end_turn()
    page.keyboard.press("Escape")
    expect(page.locator(".log")).to_contain_text("Cinder")
    assert_in_view(page, *always, if_tall=[".plan-line"])


@pytest.mark.parametrize(("seats", "result"), [(2, ".ending .gold"), (4, ".turn > p")])
def test_after_resigning_the_result_is_in_view(sit, seats, result):
    red = sit(past_setup(seats), phone=True, viewport=SHORT_PHONE)
    red.resign()
    assert_in_view(red.page, ".turn h2", result)


@pytest.mark.parametrize("javascript", [True, False])
def test_chat_is_a_tap_away_and_back_closes_it(sit, javascript):
    table = frontier()
    for number in range(12):
        chat.say(table.game.pk, table.players[1].user, f"Remark {number}")
    red = sit(table, phone=True, javascript=javascript, viewport=SHORT_PHONE)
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


def test_a_live_clock_stays_in_view(sit):
    page = sit(past_setup(turn_time=timedelta(minutes=2)), phone=True).page
    for screen in (SHORT_PHONE, {"width": 1280, "height": 400}):
        page.set_viewport_size(screen)
        page.locator(".drawers").scroll_into_view_if_needed()
        assert page.evaluate("scrollY") > 0
        expect(page.locator("#status time")).to_be_in_viewport(ratio=1)


def test_a_refusal_goes_once_the_game_has_moved_on(sit):
    table = frontier()
    red = sit(table)
    red.page.clock.install()
    red.page.locator(".dock").evaluate(
        """dock => dock.insertAdjacentHTML("beforeend",
            `<button name="move" value='[{"do":"roll"}]'>Roll</button>`)"""
    )
    red.roll()
    red.page.clock.run_for(5000)
    expect(red.page.locator("#toast .error")).to_be_visible()
    red.await_version(act(table, EndTurn()).game.seq)
    expect(red.page.locator("#toast")).to_be_empty()


def test_held_words_leave_the_messages_in_view(sit, settings):
    settings.INBOX = SimpleNamespace(takes_replies=True)
    table = frontier()
    chat.say(table.game.pk, table.players[1].user, "Your move")
    for _ in range(3):
        HeldWords.objects.create(user=table.players[0].user, chat=table.game.pk, text="Line\n" * 30)
    page = sit(table, phone=True, viewport=SHORT_PHONE).page
    page.locator("#to-chat").tap()
    expect(page.locator(".held")).to_have_count(3)
    expect(page.get_by_text("Your move")).to_be_in_viewport(ratio=1)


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
