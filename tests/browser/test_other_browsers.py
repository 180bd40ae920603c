"""The core of the game page in Firefox and WebKit, with motion on."""

import pytest

from games.engine.actions import EndTurn
from games.engine.cards import cards
from games.engine.state import Holding
from games.play import chat
from tests.support import other_browsers
from tests.support.games import act, arrange, fresh, load_dice, take_income
from tests.support.scenes import frontier

NARROW, WIDE = (500, 664), (1280, 800)  # Firefox's window goes no narrower


@pytest.fixture(scope="module", params=["firefox", "webkit"])
def window(request, tmp_path_factory):
    with getattr(other_browsers, request.param)(tmp_path_factory.mktemp(request.param)) as window:
        yield window


@pytest.fixture
def open_game(window, live_server, transactional_db):
    def open_as_red(table, size):
        window.resize(*size)
        window.sign_in(live_server.url, table.players[0].user)
        window.open(f"{live_server.url}/games/{table.game.pk}/")

    yield open_as_red
    problems = window.problems
    window.go("about:blank")
    assert problems == []


def choose(window, island):
    window.click("#map a", f"{island},")
    window.find("#sheet-title", island)


def move(window, place, text):
    version = window.run("return document.querySelector('#status').dataset.version")
    window.click(f"{place} button", text)
    window.find(f'#table:not([aria-busy]) #status:not([data-version="{version}"])')


def assert_fits(window):
    for part in ("#status", "#map", ".dock"):
        window.await_in_view(part)
    assert window.run("return document.documentElement.scrollWidth <= innerWidth")


def test_a_move_in_a_wide_window(window, open_game):
    table = frontier(cards(1, 1, 1, 3, 6))
    open_game(table, WIDE)
    assert_fits(window)
    choose(window, "Heartstone")
    move(window, "#sheet", "Boat")
    assert fresh(table).game.seq > table.game.seq


def test_a_turn_and_the_rivals_answer(window, open_game):
    table = arrange(frontier(cards(1, 1, 1, 3, 6)), phase="income")
    load_dice(table, 6, 6, 1)
    open_game(table, NARROW)
    assert_fits(window)

    move(window, ".dock", "Roll")
    move(window, ".dock", "wood")
    choose(window, "Heartstone")
    move(window, "#sheet", "Boat")
    if not window.run("return document.querySelector('#sheet-title')?.textContent == 'Heartstone'"):
        choose(window, "Heartstone")
    choose(window, "Ironpeak")
    move(window, "#sheet", "Boat only")
    choose(window, "Cinder")
    move(window, "#sheet", "with a +1 army")
    window.await_gone(".own-battle")  # the turn is hidden until the dice have fallen
    window.click(".dock .main", "End turn")
    window.find("#status:not([data-turn]), #sheet button", "turn")
    if fresh(table).game.seat == 0:
        move(window, "#sheet", "End turn anyway")
    window.find("#status h1", "blue’s turn")
    islands = fresh(table).state.islands
    assert islands["ironpeak"] == Holding(0, boats=1)
    assert islands["cinder"] == Holding(0, boats=1, armies=(1,))

    act(take_income(table), EndTurn())
    window.find("#status h1", "Your turn")
    window.find("#story", "blue rolled")


def test_back_closes_the_chat_and_resigning_shows_the_result(window, open_game):
    table = frontier()
    chat.say(table.game.pk, table.players[1].user, "Hello")
    open_game(table, NARROW)
    window.click("#to-chat", "1 unread")
    window.await_in_view("#chat:target #chat-text")
    window.driver.find_element("css selector", "#chat-text").send_keys("Good game")
    window.await_gone("#mark-read")
    window.click("#say button")
    window.find("#chat-lines", "Good game")
    assert fresh(table).players[0].unread_messages == 0
    window.run("history.back()")
    window.await_gone("#chat:target")

    choose(window, "Heartstone")
    window.run("history.back()")
    window.await_gone("#sheet")

    for selector, text in (("#more summary", ""), ("#more a", "Resign")):
        window.run("document.querySelector('#more').scrollIntoView({block: 'center'})")
        window.click(selector, text)
    move(window, "#sheet", "Yes, resign")
    window.await_in_view(".ending h2")
