"""An inventor's whole way through the workshop, on a phone."""

import re

from playwright.sync_api import expect

from games.editions.trial import queue
from games.models import Edition, Game
from games.store.table import load_table
from tests.support import editor
from tests.support.browser import assert_accessible
from tests.support.editions import edition_of
from tests.support.games import make_user


def test_an_edition_is_drawn_tried_shared_and_played(new_page, live_server, settings, monkeypatch):
    settings.SITE_URL = live_server.url
    monkeypatch.setattr(queue, "GAMES", 2)
    page = new_page(make_user("red"), phone=True)
    page.goto("/editions/")
    page.get_by_role("link", name="Draw a map").tap()
    editor.draw_eight_islands(page)
    editor.save(page)

    page.get_by_role("link", name="Change the rules").tap()
    page.get_by_label("Last round").fill("10")
    page.get_by_text("Battles and upgrades").tap()
    page.get_by_label("Castle").select_option("1")
    page.get_by_role("button", name="Save the rules").tap()

    page.get_by_role("link", name="Trial").tap()
    page.get_by_role("button", name="Play 2 games").tap()
    expect(page.get_by_role("progressbar")).to_be_visible()
    while queue.work_on_trials():
        pass
    page.reload()
    expect(page.locator(".findings")).to_contain_text("Bots played 2 games")

    page.get_by_role("link", name="Map", exact=True).tap()
    page.get_by_text("Share", exact=True).tap()
    page.get_by_role("button", name="Make a link").tap()
    friend = new_page(make_user("blue"), phone=True)
    friend.goto(page.get_by_label("Send this link").input_value())
    expect(friend.locator(".house-rules")).to_contain_text("castle gets +1")
    assert_accessible(page)

    page.get_by_role("button", name="Start a game for 2").tap()
    page.wait_for_url(re.compile("/games/"))
    friend.goto(page.locator("#to-copy").input_value())
    expect(friend.get_by_text("castle gets +1")).to_be_visible()
    friend.get_by_role("button", name=re.compile("^Join")).tap()
    expect(friend.locator("#map")).to_be_visible()

    state = load_table(Game.objects.get().pk).state
    assert state.board.islands == Edition.objects.get().board.islands
    assert (len(state.board.islands), state.rules.combat_table.castle) == (8, 1)


def test_choosing_an_edition_shows_its_numbers(new_page):
    edition = edition_of(make_user("red"))
    page = new_page(edition.owner)
    page.goto("/games/new/?map=the-sound")
    castle = page.locator("[name=combat_table_castle]")
    page.get_by_label("Strait").check()
    expect(castle).to_have_value("1")
    page.get_by_label("The suggested map").check()
    expect(castle).to_have_value("3")
