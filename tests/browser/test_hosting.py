import pytest
from playwright.sync_api import expect

from games.lobby import seating
from games.models import Game, Status
from games.models.setup import Setup
from tests.browser.test_lobby import check
from tests.support.games import make_user


@pytest.mark.parametrize("javascript", [True, False])
def test_the_host_talks_proposes_unseats_and_starts(new_page, javascript):
    red, blue, gold = (make_user(name) for name in ("red", "blue", "gold"))
    game = seating.create_game(red, Setup(seats=4, is_public=False)).game
    for user in (blue, gold):
        seating.join(game.pk, user, game.invite_key)
    host, other = (new_page(user, phone=True, javascript=javascript) for user in (red, gold))
    host.goto(f"/games/{game.pk}/")
    other.goto(f"/games/{game.pk}/?key={game.invite_key}")

    def catch_up(page):
        if not javascript:
            page.reload()

    other.get_by_label("Message", exact=True).fill("Half a thought")
    host.get_by_label("Message", exact=True).fill("Faster?")
    host.get_by_role("button", name="Send").tap()
    host.get_by_role("link", name="Change the settings").tap()
    host.get_by_label("1 day", exact=True).check()
    host.get_by_role("button", name="Save the settings").tap()
    expect(host.get_by_text("You suggest")).to_be_visible()
    catch_up(other)
    expect(other.get_by_role("button", name="Agree")).to_be_visible()
    expect(other.get_by_text("Faster?")).to_be_visible()
    if javascript:
        expect(other.get_by_label("Message", exact=True)).to_have_value("Half a thought")
        check(other)
        check(host)

    host.get_by_role("button", name="Remove gold").tap()
    host.get_by_role("button", name="Yes, remove").tap()
    expect(host.get_by_text("gold is no longer in this game")).to_be_visible()
    catch_up(other)
    expect(other.get_by_role("heading", name="You no longer have a seat")).to_be_visible()

    host.get_by_text("Don’t want to wait?").tap()
    host.get_by_role("button", name="Start with the players who are here").tap()
    host.get_by_role("button", name="Yes, start").tap()
    expect(host.locator("#hosting")).to_have_count(0)
    assert Game.objects.values_list("status", "seats").get() == (Status.RUNNING, 2)
