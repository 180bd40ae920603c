from playwright.sync_api import expect

from games.models import Game, Status
from tests.browser.test_lobby import check
from tests.support.games import make_user


def test_a_member_and_a_newcomer_find_each_other_on_phones(new_page):
    member = new_page(make_user("red"), phone=True)
    member.goto("/games/open/")
    member.get_by_role("link", name="Find me a game").click()
    member.get_by_role("button", name="Find me a game").click()
    expect(member.get_by_text("we made one for you")).to_be_visible()

    newcomer = new_page(None, phone=True, dark=True)
    newcomer.goto("/games/find/")
    check(newcomer)
    newcomer.get_by_label("Your name").fill("Ada")
    newcomer.get_by_label("Email").fill("ada@example.org")
    newcomer.get_by_role("button", name="Find me a game").click()
    expect(newcomer.get_by_text("the game has begun")).to_be_visible()
    assert Game.objects.get().status == Status.RUNNING
