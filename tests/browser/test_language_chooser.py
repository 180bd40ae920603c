"""The footer's chooser and the offer of the browser's language, on a phone's game page."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import assert_accessible
from tests.support.games import past_setup
from tests.support.mail import member


@pytest.mark.parametrize("javascript", [True, False])
def test_every_language_is_one_tap_away_at_the_foot_of_a_game(new_page, javascript):
    ada = member("Ada", language="de")
    page = new_page(ada, phone=True, javascript=javascript)
    page.goto(f"/games/{past_setup(users=[ada, member('Bo')]).game.pk}/")
    game = page.url
    page.keyboard.press("End")

    for name in ("English", "Deutsch", "Español", "Français"):
        expect(page.get_by_role("button", name=name)).to_be_in_viewport(ratio=1)
    page.get_by_role("button", name="Français").tap()
    expect(page.locator("html")).to_have_attribute("lang", "fr")
    assert page.url == game


def test_the_offer_fits_a_finger_and_stays_put_under_it(new_page):
    ada = member("Ada", language="en")
    page = new_page(ada, phone=True, locale="es-419")
    page.goto(f"/games/{past_setup(users=[ada, member('Bo')]).game.pk}/")
    offer = page.locator(".announcement button")
    box = offer.bounding_box()
    assert_accessible(page, both_themes=True)
    offer.focus()

    assert offer.bounding_box() == box
    assert box["height"] >= 44
    offer.tap()
    expect(page.locator("html")).to_have_attribute("lang", "es")
