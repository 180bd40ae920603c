import pytest
from playwright.sync_api import expect

from games.lobby import seating
from tests.support.browser import assert_accessible
from tests.support.games import make_user, recorded_game


@pytest.mark.django_db
@pytest.mark.parametrize("is_public", [True, False])
def test_the_link_to_a_position_opens_for_a_stranger(client, is_public):
    game = recorded_game("round-limit", is_public=is_public).game
    seating.share(game.pk, make_user("blue"))
    client.force_login(make_user("red"))
    link = client.get(f"/games/{game.pk}/replay/?step=7&key=outdated").context["link"]
    assert ("key=" in link) != is_public
    client.logout()
    assert "move 7 of" in client.get(link).text


def test_a_private_replay_is_shared_stepped_and_copied(new_page, live_server, settings):
    settings.SITE_URL = live_server.url
    game = recorded_game("round-limit", is_public=False).game
    page = new_page(make_user("red"), permissions=["clipboard-read", "clipboard-write"])
    page.goto(f"/games/{game.pk}/replay/?step=4")
    page.get_by_role("link", name="Next move").click()
    expect(page.locator("#replay-now")).to_contain_text("move 5 of")
    page.get_by_text("Share this move").click()
    page.get_by_role("button", name="Make a link").click()
    page.get_by_role("button", name="Copy link").click()
    expect(page.locator("#copy")).to_have_text("Copied")
    page.get_by_role("link", name="Next move").click()
    page.get_by_role("button", name="Copy link").click()
    expect(page.locator("#copy")).to_have_text("Copied")
    assert_accessible(page)
    friend = new_page()
    for link in (page.evaluate("navigator.clipboard.readText()"), page.url):
        friend.goto(link)
        expect(friend.locator("#replay-now")).to_contain_text("move 6 of")


def test_playing_on_keeps_the_chosen_side_and_level_as_the_replay_steps(new_page):
    game = recorded_game("round-limit").game
    page = new_page(make_user("red"))
    page.goto(f"/games/{game.pk}/replay/?step=9")
    page.get_by_text("Play on from here").click()
    page.get_by_label("Your side").select_option("blue")
    page.get_by_label("Bots").select_option("Hard")
    page.get_by_role("link", name="End", exact=True).click()
    expect(page.locator("#replay-play-on")).to_contain_text("The game is over here")
    page.get_by_role("slider").fill("12")
    expect(page.locator("#replay-play-on [name=step]")).to_have_value("12")
    expect(page.get_by_label("Your side")).to_have_value("1")
    expect(page.get_by_label("Bots")).to_have_value("hard")
