"""On a phone: lose a game, have it reviewed, and try its worst turn again."""

import re

from playwright.sync_api import expect

from games.analysis import advice_in, summarise
from games.engine.action_format import read_action
from games.engine.actions import EndTurn
from games.engine.records import replay
from games.models import Review
from tests.support.browser import assert_accessible
from tests.support.games import act, all_rows, load_dice, make_user, recorded_game, sample_record
from tests.support.reviews import work_off
from tests.support.table import TablePage

SAMPLE = "two-players-elimination"


def lose_the_last_round(phone):
    steps = list(replay(sample_record(SAMPLE)))
    last_turn = max(at for at, step in enumerate(steps) if step.seat == 0 and step.dice)
    table = recorded_game(SAMPLE, upto=last_turn)
    phone.page.goto(f"/games/{table.game.pk}/")
    for step in steps[last_turn:]:
        load_dice(table, *step.dice)
        if step.seat == 0:
            phone.play(step.action, table.state.board)
        else:
            table = act(table, step.action)
    phone.await_version(table.game.seq)
    return table


def test_lose_a_game_and_retry_its_worst_turn(new_page):
    page = new_page(make_user("red"), phone=True)
    phone = TablePage(page, touch=True)
    board = lose_the_last_round(phone).state.board
    expect(page.get_by_role("heading", name="The game is over")).to_be_visible()

    page.get_by_role("link", name="Review this game").tap()
    page.get_by_role("button", name="Ask the bot").tap()
    expect(page.get_by_role("progressbar")).to_be_visible()
    work_off()
    mine = page.get_by_role("region", name="red You")
    expect(mine).to_contain_text("Choices cost")  # with no reload by hand
    assert_accessible(page)
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    worst, stored = summarise(Review.objects.get().turns, 2)["seats"][0]["costliest"][0], all_rows()

    mine.get_by_role("link", name="Try it again").first.tap()
    banner = page.locator("#banner")
    expect(banner).to_contain_text(f"this turn cost {round(100 * worst['lost'])} points")
    assert advice_in(worst) not in page.content()
    if phone.is_wild():
        phone.pick_wild("wool")
    page.mouse.wheel(0, 2000)
    expect(banner).not_to_be_in_viewport(ratio=0.99)
    phone.end_turn()
    expect(banner).to_contain_text("turn in the game")
    expect(banner).not_to_contain_text("As good as")
    expect(banner).to_be_in_viewport(ratio=0.99)

    page.get_by_role("link", name="Start again").tap()
    better = [read_action(entry) for entry in worst["better"]]
    for action in better:
        phone.play(action, board)
    if better[-1] != EndTurn() and page.locator(".dock").get_by_text("End turn").count():
        phone.end_turn()
    expect(banner).to_contain_text(re.compile("As good as the bot|Better"))

    page.get_by_role("link", name="See the answer").tap()
    expect(page.get_by_text(advice_in(worst))).to_be_in_viewport(ratio=1)
    expect(page.locator(".board")).to_be_in_viewport(ratio=0.99)
    expect(page.locator(".board .ghost, .board .arrow").first).to_be_attached()
    assert_accessible(page)
    assert all_rows() == stored
