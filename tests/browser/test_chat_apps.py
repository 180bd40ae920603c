"""Connecting a chat app on a phone."""

from playwright.sync_api import expect

from games.lobby import seating
from games.models import Target
from games.models.setup import Setup
from tests.support.browser import assert_accessible
from tests.support.games import make_user


def test_a_host_connects_the_groups_channel_from_the_waiting_room(new_page, chat_service):
    red = make_user("red")
    game = seating.create_game(red, Setup(seats=3)).game
    page = new_page(red, phone=True)
    page.goto(f"/games/{game.pk}/")
    page.get_by_role("link", name="Follow this game in a chat app").click()
    page.get_by_label("Discord, Slack or ntfy address").fill(chat_service.url("friends", "ntfy"))
    page.get_by_role("button", name="Test and connect").click()
    page.get_by_role("radio", name="ntfy").check()
    assert_accessible(page)
    page.get_by_role("button", name="Test and connect").click()
    expect(page.get_by_text("ntfy is connected")).to_be_visible()
    assert len(chat_service.texts("friends")) == 1
    assert_accessible(page)
    page.get_by_role("button", name="Disconnect", exact=True).click()
    page.get_by_role("button", name="Yes, disconnect").click()
    expect(page.get_by_text("The channel is disconnected")).to_be_visible()
    assert not Target.objects.exists()
