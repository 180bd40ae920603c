from playwright.sync_api import expect

from games.models import Game
from tests.browser.test_lobby import check
from tests.support.games import make_user


def test_the_estimates_follow_the_table_and_leave_the_chosen_pace_alone(new_page):
    page = new_page(make_user("red"), phone=True)
    page.goto("/games/new/")
    premise = page.locator("#estimate-premise")
    expect(page.get_by_label("Classic")).to_be_checked()
    page.get_by_text("More clocks").click()
    page.get_by_text("A shorter game").click()
    page.get_by_label("Swift").check()
    page.get_by_label("4", exact=True).check()
    expect(premise).to_contain_text("for 4 players")
    page.get_by_label("1 day", exact=True).check()
    expect(premise).to_contain_text("within 6 hours")
    check(page)
    page.get_by_role("button", name="Create game").click()
    expect(page.get_by_text("Swift: 3 rolls a turn")).to_be_visible()
    assert Game.objects.get().house_rules == {"rolls": 3}
