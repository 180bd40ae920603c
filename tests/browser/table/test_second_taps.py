"""Two taps in one place, and typing, while the reply is slow."""

import threading
from contextlib import contextmanager
from unittest import mock

import pytest
from playwright.sync_api import expect

from accounts.models import User
from games.engine.cards import cards
from games.lobby import seating
from games.models import Game, Message, Offer
from games.models.setup import Setup
from games.play import chat, offers
from games.table import responses
from tests.support.browser import assert_accessible
from tests.support.games import arrange, fresh, load_dice, make_user, past_setup
from tests.support.scenes import frontier


@contextmanager
def slow(module=responses, name="_update"):
    """The server holds the request at that function until the block ends."""
    real, arrived, go_on = getattr(module, name), threading.Event(), threading.Event()

    def held(*arguments):
        arrived.set()
        go_on.wait(30)
        return real(*arguments)

    with mock.patch.object(module, name, held):
        try:
            yield lambda: arrived.wait(30)
        finally:
            go_on.set()


def middle(control):
    control.scroll_into_view_if_needed()
    box = control.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def with_fake_clock(seat):
    """Reloads, since a timer that was set on the real clock can't be cleared on the fake one."""
    seat.page.clock.install()
    seat.page.reload()
    return seat


def stop_the_clock(page):
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 5)


def tap_thrice(seat, control):
    """Once, again before the reply, and again 450 ms after it."""
    page, place = seat.page, middle(control)
    stop_the_clock(page)
    heading = page.locator("#status").element_handle()
    with slow() as arrival:
        page.touchscreen.tap(*place)
        assert arrival()
        page.clock.run_for(2000)
        page.touchscreen.tap(*place)
    seat.await_answer(heading)
    page.clock.run_for(450)
    page.touchscreen.tap(*place)
    expect(page.locator("#table:not([aria-busy])")).to_be_attached()
    return place


def test_accept_makes_one_of_two_trades_and_the_other_a_moment_later(sit):
    table = arrange(frontier(), hands={1: cards(wood=5)})
    for given in (cards(ore=1), cards(wool=1)):
        offers.make(table.game.pk, table.players[0].user, given, cards(wood=1))
    blue = with_fake_clock(sit(table, 1, phone=True))
    place = tap_thrice(blue, blue.button("Accept").first)
    assert Offer.objects.filter(status="accepted").count() == 1

    blue.page.clock.run_for(200)
    blue.page.touchscreen.tap(*place)
    expect(blue.button("Accept")).to_have_count(0)
    assert Offer.objects.filter(status="accepted").count() == 2


def test_defense_buys_nothing_else_and_another_button_works_at_once(sit):
    table = frontier(hand=(9, 9, 9, 9, 9))
    red = with_fake_clock(sit(table, phone=True))
    red.select("Heartstone")
    tap_thrice(red, red.sheet.get_by_role("button", name="Defense"))
    assert fresh(table).game.seq == table.game.seq + 1
    red.undo()  # with the clock still stopped
    assert fresh(table).state == table.state


def test_another_move_that_is_tapped_while_a_reply_travels_is_dropped(sit):
    table = frontier(hand=(9, 9, 9, 9, 9))
    red = sit(table, phone=True)
    red.select("Heartstone")
    posts = []
    red.page.on("request", lambda request: request.method == "POST" and posts.append(request))
    heading = red.page.locator("#status").element_handle()
    with slow() as arrival:
        red.sheet.get_by_role("button", name="Defense").tap()
        assert arrival()
        red.sheet.get_by_role("button", name="Boat").tap()
    red.await_answer(heading)
    assert (len(posts), fresh(table).game.seq) == (1, table.game.seq + 1)


def test_too_many_requests_are_not_called_a_failure_of_the_site(sit):
    red = sit(frontier())
    red.page.route("**/move/", lambda route: route.fulfill(status=429))
    red.select("Heartstone")
    red.sheet.get_by_role("button", name="Boat").click()
    expect(red.page.locator("#trouble")).to_contain_text("Wait a minute")
    red.page.problems.clear()


@pytest.mark.parametrize("by_key", [False, True])
def test_attack_fights_once(sit, by_key):
    table = frontier()
    load_dice(table, 1, 6)
    red = with_fake_clock(sit(table, phone=True))
    red.select("Cinder")
    attack = red.sheet.get_by_role("button", name="Cinder from Heartstone with a +0 army")
    if by_key:
        stop_the_clock(red.page)
        attack.press("Enter")
        expect(red.page.locator("#story")).to_contain_text("Cinder")
        attack.press("Enter")
        expect(red.page.locator("#table:not([aria-busy])")).to_be_attached()
    else:
        tap_thrice(red, attack)
    assert fresh(table).game.dice_drawn == table.game.dice_drawn + 2


def test_without_javascript_a_new_pages_buttons_rest_for_a_moment(sit):
    red = sit(frontier(), javascript=False, motion=True)
    rests = """button => {
      button.style.display = "none"; button.offsetTop; button.style.display = ""; // anew
      const [rest] = button.getAnimations();
      return [450, 700].map(at => (rest.currentTime = at, getComputedStyle(button).pointerEvents));
    }"""
    assert red.button("Send").evaluate(rests) == ["none", "auto"]


def test_without_javascript_a_visitor_who_taps_play_now_twice_gets_one_game(new_page):
    page = new_page(javascript=False)
    page.goto("/")
    button = page.locator('form[action="/games/play-now/"] button').first
    button.click(trial=True)
    place, sent = middle(button), []
    page.on("request", lambda request: request.method == "POST" and sent.append(request))
    with slow(seating, "create_game") as arrival:
        page.mouse.click(*place)
        assert arrival()
        with page.expect_request("**/play-now/"):
            page.mouse.click(*place)
    expect(page.locator("#table[data-seated]")).to_be_visible()
    assert (len(sent), Game.objects.count()) == (2, 1)


def test_chat_tried_again_after_a_lost_reply_is_said_once_and_can_be_said_again(sit):
    red = sit(frontier())
    page = red.page
    page.route("**/say/", lambda route: (route.fetch(), route.abort()), times=1)
    page.get_by_label("Message", exact=True).fill("Good luck")
    red.button("Send").click()
    expect(page.locator("#trouble")).to_contain_text("Try again")
    page.problems.clear()
    red.press(red.button("Send"))
    expect(page.get_by_label("Message", exact=True)).to_have_value("")
    assert Message.objects.count() == 1
    red.say("Good luck")
    assert Message.objects.count() == 2


def notes_of(seat):
    seat.open_drawer("Private notes")
    return seat.page.get_by_label("Notes", exact=True)


def test_notes_typed_during_and_after_a_save_outlast_a_reload(sit):
    table = frontier()
    red = sit(table)
    notes = notes_of(red)
    notes.fill("One")
    with slow() as arrival:
        red.button("Save notes").click()
        assert arrival()
        notes.fill("One, two")
    expect(red.page.locator("#toast")).to_contain_text("saved")
    red.page.reload()
    expect(notes).to_have_value("One, two")

    red.press(red.button("Save notes"))
    notes.fill("One, two, three")
    red.page.reload()
    expect(notes).to_have_value("One, two, three")
    assert fresh(table).players[0].notes == "One, two"


def test_notes_from_elsewhere_are_joined_to_a_save_and_to_a_draft(sit):
    table = frontier()
    red, user = sit(table), table.players[0].user
    notes = notes_of(red)
    chat.save_notes(table.game.pk, user, "Newer")
    notes.fill("Older")
    red.press(red.button("Save notes"))
    expect(notes).to_have_value("Newer\n\nOlder")

    notes.fill("Older\nDraft")
    chat.save_notes(table.game.pk, user, "Newest")
    red.page.reload()
    expect(notes).to_have_value("Newest\n\nOlder\nDraft")


def test_unsaved_notes_outlast_their_tabs(sit):
    first = sit(frontier()).page
    url, tabs = first.url, first.context
    second = tabs.new_page()
    second.goto(url)
    for page, text in ((first, "One"), (second, "Two")):
        page.get_by_text("Private notes").click()
        page.locator("#notes-text").fill(text)
        page.close()
    page = tabs.new_page()
    page.goto(url)
    expect(page.locator("#notes-text")).to_have_value("One\n\nTwo")
    page.locator("#notes-text").fill("")
    page.reload()
    expect(page.locator("#notes-text")).to_have_value("")


def test_signing_out_leaves_no_draft_in_the_browser(sit):
    red = sit(frontier())
    page, stored = red.page, "JSON.stringify([localStorage, sessionStorage])"
    notes_of(red).fill("Secret plan")
    page.locator("#chat-text").fill("Secret offer")
    assert page.evaluate(stored).count("Secret") == 2
    page.locator(".menu summary").click()
    with page.expect_navigation():
        page.get_by_role("button", name="Sign out").click()
    assert "Secret" not in page.evaluate(stored)


@pytest.mark.parametrize("javascript", [True, False])
def test_cancelling_a_game_asks_first(new_page, javascript):
    red = make_user("red")
    game = seating.create_game(red, Setup()).game
    page = new_page(red, phone=True, javascript=javascript)
    page.goto(f"/games/{game.pk}/")
    page.get_by_role("button", name="Cancel the game").click()
    if javascript:
        assert_accessible(page)
    page.get_by_role("button", name="No", exact=True).click()
    expect(page.get_by_role("alertdialog")).to_have_count(0)
    assert not Game.objects.get().is_over
    page.get_by_role("button", name="Cancel the game").click()
    page.get_by_role("button", name="Yes, cancel it").click()
    expect(page.get_by_text("The game is cancelled.")).to_be_visible()


def test_a_double_tap_on_roll_does_not_end_the_turn(sit):
    table = past_setup()
    User.objects.update(confirm_end_turn=False)
    load_dice(table, 1)
    red = with_fake_clock(sit(table, phone=True))
    stop_the_clock(red.page)
    box = red.button("Roll").bounding_box()
    red.roll()
    red.page.touchscreen.tap(box["x"] + 40, box["y"] + 20)
    red.select("Sunspire")
    assert fresh(table).game.seq == table.game.seq + 1
