"""A private word on open pages."""

from playwright.sync_api import expect

from games.engine.cards import cards
from games.models import Message
from games.play import offers
from tests.support.browser import assert_accessible
from tests.support.games import past_setup


def test_a_draft_keeps_its_reader_and_arrives_on_their_page_by_itself(sit):
    table = past_setup(seats=3)
    red, blue = sit(table, 0, phone=True).page, sit(table, 1).page
    red.locator("#to-chat").tap()
    red.locator("#chat-to").select_option(str(table.players[1].user_id))
    red.locator("#chat-text").fill("Peace until round 9?")
    red.reload()
    red.get_by_role("button", name="Send privately").tap()
    expect(blue.locator(".remarks [data-private]")).to_contain_text("Peace until round 9?")

    blue.get_by_role("button", name="Answer", exact=True).click()
    blue.locator("#chat-text").fill("Agreed")
    blue.keyboard.press("Enter")
    expect(red.locator(".remarks [data-private]").last).to_contain_text("Agreed")
    assert not Message.objects.exists()

    offers.make(table.game.pk, table.players[0].user, cards(wood=1), cards(ore=1), 1, note="Deal?")
    expect(blue.locator(".offer-note")).to_have_text("Deal?")
    assert_accessible(blue)
