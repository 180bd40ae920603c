"""A visitor on a phone does what each lesson says, and goes on to learn from a game."""

from playwright.sync_api import expect

from accounts.models import User
from games.engine.actions import Resign
from games.models import Game
from games.play.legal_moves import options
from games.store.table import load_table
from tests.support.browser import assert_accessible
from tests.support.games import SECRET, act, fresh, pass_turn, sweep_now
from tests.support.reviews import work_off
from tests.support.table import TablePage

# For each step: words of the banner, what to tap first, and then the button.
LESSONS = {
    "Income": [
        ("Tap Roll", "", "Roll"),
        ("paid 2 wheat", "", "End turn"),
        ("Tap Roll", "", "Roll"),
        ("Tap any card", "", "ore"),
    ],
    "Boat and village": [
        ("Tap Haven, then Boat", "Haven", "Boat"),
        ("Tap Barley, then Sail here", "Barley", "Sail here"),
        ("build a village there", "", "Village"),
    ],
    "Cities and the bank": [
        ("Tap your cards", "hand", "Give 2 ore for wool"),
        ("tap Barley, then City", "Barley", "City"),
        ("Tap End turn", "", "End turn"),
    ],
    "Armies and attacks": [
        ("build an army", "Barley", "Army"),
        ("83%", "", "Upgrade"),
        ("92%", "Flint", "Attack"),
    ],
    "Defending": [("28%", "Barley", "Defense"), ("Tap End turn", "", "End turn")],
    "Taking a castle": [
        ("28%", "Barley", "Upgrade"),
        ("then Fleece", "Barley Fleece", "Sail here"),
        ("42%", "Raven", "Attack"),
    ],
}
SMALL_PHONE = {"phone": True, "viewport": {"width": 360, "height": 640}}


def take_every_lesson_and_start_a_game(page):
    table, banner = TablePage(page, touch=True), page.locator("#banner")
    page.goto("/")
    page.get_by_role("link", name="Learn it in five minutes").first.tap()
    onward = page.get_by_role("link", name="Start the first lesson")
    for title, steps in LESSONS.items():
        onward.tap()
        expect(page.get_by_role("heading", name=title, exact=True)).to_be_visible()
        for words, places, button in steps:
            expect(banner).to_contain_text(words)
            expect(banner).to_be_in_viewport(ratio=1)
            for place in places.split():
                hand = page.get_by_role("link", name="Your cards")
                table.press(hand if place == "hand" else table.island(place))
            table.press(table.button(button).first)
        expect(banner.locator(".success")).to_be_visible()
        expect(banner.locator(".success")).not_to_have_css("color", "rgba(0, 0, 0, 0)")
        onward = page.get_by_role("link", name="Next lesson")
    assert (Game.objects.count(), User.objects.count()) == (0, 0)
    table.button("Play now").tap()
    page.wait_for_url("**/games/*/")
    assert Game.objects.get().pk in page.url


def buy_nothing_and_resign():
    Game.objects.update(dice_secret=SECRET)  # its hash seeds the bot too
    table = load_table(Game.objects.get().pk)
    while not table.game.is_over:
        if table.mover.bot:
            sweep_now()
        elif table.state.phase == "setup":
            act(table, options(table, table.mover)[0])
        elif table.state.round <= 8:
            pass_turn(table)
        else:
            act(table, Resign())
        table = fresh(table)
    return table


def test_through_every_lesson_without_scripts(new_page):
    take_every_lesson_and_start_a_game(new_page(javascript=False, **SMALL_PHONE))


def test_through_every_lesson_to_a_lost_game_and_its_worst_turn(new_page, monkeypatch):
    monkeypatch.setattr("random.SystemRandom.shuffle", lambda self, seats: None)
    page = new_page(**SMALL_PHONE)
    phone, banner = TablePage(page, touch=True), page.locator("#banner")
    take_every_lesson_and_start_a_game(page)
    phone.await_version(buy_nothing_and_resign().game.seq)

    page.get_by_role("link", name="Review this game").tap()
    page.get_by_role("button", name="Ask the bot").tap()
    expect(page.get_by_role("progressbar")).to_be_visible()
    work_off()
    page.get_by_role("link", name="Try it again").first.tap()
    expect(banner).to_contain_text("this turn cost")
    if phone.is_wild():
        phone.pick_wild("wood")
    phone.end_turn()
    expect(banner).to_contain_text("the turn in the game")
    expect(banner).not_to_contain_text("As good as")  # buying nothing again


def test_a_wrong_move_outlasts_a_reload_and_one_tap_takes_it_back(new_page):
    page = new_page(phone=True, dark=True)
    table, banner = TablePage(page, touch=True), page.locator("#banner")
    page.goto("/learn/")
    assert_accessible(page)
    page.goto("/learn/boat-and-village/")
    table.build("boat", "Haven")
    page.go_back()  # closes the sheet, and keeps the boat
    expect(table.sheet).to_have_count(0)
    page.reload()
    expect(banner).to_contain_text("Sailing is free")
    table.build("village", "Haven")
    page.reload()
    expect(banner).to_contain_text("Not quite")
    assert_accessible(page)
    table.undo()
    table.sail("Haven", "Kiln")
    expect(banner).to_contain_text("Kiln is only claimed")
