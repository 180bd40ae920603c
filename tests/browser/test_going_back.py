"""A form that Back returns to, whether the browser kept its page or loads it again."""

import re

import pytest
from django.core.servers.basehttp import ServerHandler
from playwright.sync_api import expect

from games.models import Game
from tests.support.browser import launch
from tests.support.games import make_user

WAITING_ROOM = re.compile(r"/games/(?!new/)\w+/")


@pytest.fixture
def browser(browser, is_kept):
    if not is_kept:
        yield browser
        return
    switch = "--disable-back-forward-cache"
    with launch(browser.browser_type, ignore_default_args=[switch]) as chromium:
        yield chromium


@pytest.fixture
def storable_pages(monkeypatch):
    """Some browsers keep a page even when asked not to store it."""
    clean_up = ServerHandler.cleanup_headers

    def without_cache_control(handler):
        clean_up(handler)
        del handler.headers["Cache-Control"]

    monkeypatch.setattr(ServerHandler, "cleanup_headers", without_cache_control)


def create(page):
    page.get_by_role("button", name="Create game").click()
    page.wait_for_url(WAITING_ROOM, wait_until="load")


@pytest.mark.parametrize("is_kept", [True, False])
def test_the_preview_fits_and_create_makes_another_game(is_kept, storable_pages, new_page):
    page = new_page(make_user("red"))
    page.goto("/games/new/")
    page.locator("label:has([name=seats][value='4'])").click()
    expect(page.locator(".map-side")).to_contain_text("Suggested for 4")
    estimate = page.locator("#estimate-1").text_content()
    page.evaluate("window.isKept = true")
    create(page)
    page.evaluate("history.back()")
    page.wait_for_function("() => location.pathname === '/games/new/'")
    assert page.evaluate("'isKept' in window") == is_kept
    expect(page.locator("[name=seats][value='4']")).to_be_checked()
    expect(page.locator(".map-side")).to_contain_text("Suggested for 4")
    expect(page.locator("#estimate-1")).to_have_text(estimate)
    create(page)
    assert list(Game.objects.values_list("seats", flat=True)) == [4, 4]
