"""How members and newcomers get to their clubs and tournaments, and back to them."""

import pytest
from django.test import Client
from django.urls import reverse

from clubs import members, tables
from clubs.tournaments import tournament_changes
from games.models.setup import Setup
from tests.clubs.test_club_members import join
from tests.clubs.tournaments.test_pages import words
from tests.support.clubs import browser_of, club_of
from tests.support.mail import delivered, member, path_in
from tests.support.newcomers import newcomer, private_game
from tests.support.tournaments import open_tournament, people, play_out, started_tournament

pytestmark = pytest.mark.django_db


def my_games(user):
    return words(browser_of(user).get(reverse("my_games")))


def test_a_newcomer_who_must_confirm_to_enter_comes_back_to_the_tournament():
    club, _ = club_of("olga")
    url = open_tournament([], club=club).get_absolute_url()
    phone = join(club, Client(), username="Ines", email="ines@example.org").client
    assert "Confirm your email address to enter" in words(phone.get(url))
    assert "go to my seat" not in phone.post(url, {"do": "enter"}, follow=True).text
    page = phone.post(path_in(delivered("ines@example.org")[0]), follow=True)
    assert page.request["PATH_INFO"] == url
    assert "You are in" in phone.post(url, {"do": "enter"}, follow=True).text


@pytest.mark.parametrize("asked", ["/clubs/new/", "//example.org/", "https://example.org/"])
def test_the_code_leads_on_to_what_was_asked_for_if_it_is_on_this_site(asked):
    game = private_game(member("red"), seats=4)
    ines = newcomer(game)
    ines.browser.get("/accounts/seat/", {"next": asked})
    reply = ines.browser.post("/accounts/seat/", {"code": ines.code})
    assert reply.url == (asked if asked == "/clubs/new/" else f"/games/{game.pk}/")


def test_my_games_names_a_members_club_and_its_open_tournament_until_they_leave():
    club, _, bob = club_of("olga", "bob")
    tournament = open_tournament([], club=club)
    day = f"{tournament.starts_at:%-d %B}"
    assert f"Tuesday Tides Spring: you can enter, and it starts on {day}" in my_games(bob)
    tournament_changes.enter(tournament.pk, bob)
    assert f"Spring: you are in, and it starts on {day}" in my_games(bob)
    members.leave(club.pk, bob)
    assert "Clubs and tournaments" not in my_games(bob)


def test_my_games_offers_a_leagues_next_season_to_its_players_alone():
    players = people(2)
    play_out(started_tournament(players, is_league=True))
    open_tournament([])
    assert my_games(players[0]).count("you can enter") == 1
    assert "Spring, season 2: you can enter" in my_games(players[0])
    assert "Spring" not in my_games(member("eve"))


def test_an_organiser_sees_that_they_count_among_a_tables_players():
    club, zoe, ada, bob = club_of("zoe", "ada", "bob")
    browser, url = browser_of(zoe), reverse("new_club_table", args=[club.pk])
    assert "Who plays zoe ada bob" in words(browser.get(url))
    form = {"seats": 2, "turn_minutes": 1440, "players": [zoe.pk, ada.pk, bob.pk]}
    assert "3 players, yourself included, for 2 seats" in words(browser.post(url, form))


def test_whoever_is_asked_to_a_clubs_table_sees_against_whom():
    club, zoe, ada, bob = club_of("zoe", "ada", "bob")
    game = tables.open_table(club.pk, zoe, Setup(seats=2), [ada, bob])
    url = reverse("game", args=[game.pk])
    assert "Held for ada Held for you" in words(browser_of(bob).get(url))
    assert "Held for ada" not in words(browser_of(member("eve")).get(url, {"key": game.invite_key}))
