"""On a phone, the pages around a game show their one job without scrolling."""

from playwright.sync_api import expect

from accounts.models import User
from tests.browser.test_lobby import check
from tests.support.games import make_user
from tests.support.tournaments import people, started_tournament


def test_a_game_is_made_from_the_first_screen_and_its_link_comes_first(new_page):
    for user in (None, make_user("red")):  # a visitor has two more fields
        page = new_page(user, phone=True, javascript=False)
        page.goto("/games/new/")
        create = page.get_by_role("button", name="Create game")
        expect(create).to_be_in_viewport(ratio=1)
        expect(page.locator("[name=turn_minutes]:visible")).to_have_count(4)
    page.get_by_label("1 hour").check()
    create.tap()
    expect(page.locator("main input:visible, main button:visible").first).to_have_id("to-copy")
    expect(page.get_by_label("Send this link")).to_be_in_viewport(ratio=1)
    expect(page.locator("#terms")).to_contain_text("1 hour")


def test_the_settings_are_short_even_with_choices_that_match_no_preset(new_page):
    page = new_page(make_user("red", mail_choices={"end": "never"}), phone=True)
    page.goto("/accounts/settings/")
    assert page.evaluate("document.documentElement.scrollHeight") < 1300
    expect(page.get_by_label("What I chose before")).to_be_checked()
    for fold in page.locator("main summary").all():
        fold.tap()
    check(page)
    page.get_by_label("One email a day").check()
    page.get_by_role("button", name="Save settings").tap()
    expect(page.get_by_label("What I chose before")).to_have_count(0)
    assert set(User.objects.get().mail_choices.values()) == {"digest"}


def test_a_cross_table_shows_its_totals_and_that_it_scrolls(new_page):
    page = new_page(phone=True)
    page.goto(started_tournament(people(5)).get_absolute_url())
    for total in page.get_by_role("columnheader").all()[:4]:
        expect(total).to_be_in_viewport(ratio=1)
    expect(page.get_by_role("columnheader").nth(3)).to_contain_text("break")
    expect(page.locator(".swipe")).to_be_visible()
    check(page)
