"""Nudging, and the ways out of a game, on a phone."""

import pytest
from playwright.sync_api import expect

from games.models import Game
from tests.support.games import all_have_played, past_setup
from tests.table.test_conceding import OFFER, beaten


@pytest.mark.parametrize("javascript", [True, False])
def test_a_nudge_reaches_the_player_to_move(sit, javascript):
    table = past_setup()
    game = table.game
    Game.objects.filter(pk=game.pk).update(clock_started=game.clock_started - game.turn_time / 2)
    blue = sit(table, 1, phone=True, javascript=javascript)
    blue.press(blue.button("Nudge"))
    expect(blue.page.get_by_text("You have nudged red.")).to_be_in_viewport()
    expect(blue.button("Nudge")).to_have_count(0)
    expect(sit(table, 0, phone=True).page.get_by_text("blue reminds you")).to_be_in_viewport()


@pytest.mark.parametrize("javascript", [True, False])
def test_a_concession_is_put_off_and_then_accepted(sit, javascript):
    red = sit(beaten(), 1, phone=True, javascript=javascript)
    expect(red.page.get_by_text(OFFER)).to_be_in_viewport()
    red.press(red.button("Play on"))
    expect(red.page.get_by_text(OFFER)).to_have_count(0)
    red.open_drawer("Game options")
    red.press(red.button("Let Normal bot give up"))
    expect(red.page.get_by_role("heading", name="You won")).to_be_in_viewport()


def test_whoever_resigns_sees_their_place(sit):
    gold = sit(past_setup(4), 2, phone=True)
    gold.resign()
    expect(gold.page.get_by_role("heading", name="You are placed 4th of 4")).to_be_in_viewport()


def test_the_emblems_beside_the_new_ratings_keep_their_shape(sit):
    red = sit(all_have_played(past_setup()), 0, phone=True)
    red.resign()
    box = red.page.locator(".ratings .emblem").first.bounding_box()
    assert box["width"] == pytest.approx(box["height"], abs=1)
