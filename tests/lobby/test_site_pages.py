"""The front page, the rules, the header and the error pages."""

import re

import pytest
from django.contrib.staticfiles import finders
from django.test import Client
from django.urls import resolve

from accounts.models.user import MAX_SLEEP_HOURS
from games.drawing import rulebook
from games.models.game import LONGEST_TURN, SHORTEST_TURN
from games.models.limits import DAYS_A_YEAR, MISSES_TO_FORFEIT, OPEN_FOR, SHORTEST_TURN_WITH_ABSENCE
from games.play import votes
from languages.times import duration
from tests.support.words import words_in

pytestmark = pytest.mark.django_db


def words_of(response):
    return words_in(response.text.replace("</t", " </t"))


@pytest.mark.parametrize("path", ["/", "/rules/", "/games/open/"])
def test_a_visitor_is_offered_a_bot_only_while_sign_up_is_open(as_, red, settings, path):
    assert "/games/play-now/" in as_(None).get(path).text
    settings.SIGN_UP = "closed"
    assert ">Play now<" not in as_(None).get(path).text
    assert ">Play now<" in as_(red).get(path).text


def test_the_rules_show_the_odds_and_prices(client):
    response = client.get("/rules/")
    assert "Castle +3 17% 28% 42%" in words_of(response)
    assert "Village -2 83% 92% 97%" in words_of(response)
    assert re.search(r'Boat</th>\s*<td><span [^>]*aria-label="1 wood and 1 wool"', response.text)


def test_the_pictures_show_what_their_captions_say():
    settled, fought = (rulebook.figures()[name].after.state for name in ("settling", "battle"))
    assert settled.islands["millbay"].base == "village"
    assert (settled.islands["crag"].boats, settled.islands["crag"].owned) == (1, False)
    assert (fought.islands["crag"].seat, fought.islands["crag"].armies) == (0, (1,))


def test_the_help_states_the_limits_that_the_site_keeps(client):
    words = words_of(client.get("/help/time/")) + words_of(client.get("/help/hosting/"))

    for phrase in (
        f"from {duration(SHORTEST_TURN)} to {duration(LONGEST_TURN)}",
        f"after {duration(OPEN_FOR)} closes",
        f"up to {MAX_SLEEP_HOURS} hours of sleep a night",
        f"{DAYS_A_YEAR} days a year",
        f"for up to {duration(votes.LONGEST_PAUSE)}",
        f"at least {duration(SHORTEST_TURN_WITH_ABSENCE)}",
        f"{MISSES_TO_FORFEIT} missed turns in a row",
    ):
        assert phrase in words


def test_signing_in_from_the_header_leads_back_to_the_page(client):
    assert "/accounts/login/?next=%2Frules%2F" in client.get("/rules/").text
    assert "/accounts/signup/?next=%2Fmaps%2F" in client.get("/accounts/login/?next=/maps/").text


def test_the_menu_fits_the_reader(as_, red, guest):
    assert "Sign out" in as_(red).get("/").text
    assert ">Staff<" not in as_(red).get("/").text
    assert "Sign up to keep your games" in as_(guest).get("/").text
    red.is_staff = True
    red.save()
    assert ">Staff<" in as_(red).get("/").text


def test_the_manifest_names_pages_and_icons_that_exist(client):
    manifest = client.get("/site.webmanifest").json()
    assert resolve(manifest["start_url"]).url_name == "my_games"
    assert [resolve(each["url"]).url_name for each in manifest["shortcuts"]] == [
        "next_game",
        "new_game",
    ]
    assert all(finders.find(icon["src"].removeprefix("/static/")) for icon in manifest["icons"])


def test_a_missing_page_offers_a_visitor_to_sign_in(client):
    response = client.get("/editions/77/")
    assert response.status_code == 404
    assert 'class="button primary" href="/accounts/login/?next=%2Feditions%2F77' in response.text


def test_a_form_without_its_token_is_explained():
    response = Client(enforce_csrf_checks=True).post("/games/play-now/")
    assert (response.status_code, "turn cookies on" in response.text) == (403, True)


def test_a_fault_shows_a_page_that_needs_no_database(as_, red, monkeypatch):
    monkeypatch.setattr(rulebook, "figures", lambda: 1 / 0)
    client = as_(red)
    client.raise_request_exception = False
    response = client.get("/rules/")
    assert (response.status_code, "This is our fault" in response.text) == (500, True)
    assert "Sign out" not in response.text
