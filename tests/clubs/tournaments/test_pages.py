"""A tournament's pages, from its form to its result."""

import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from clubs.models import Tournament
from clubs.tournaments import tournament_changes
from clubs.tournaments.queries import game_ids, next_season
from clubs.tournaments.standings import cross_table, standings
from games.models import GeneralNotice, StaffAction
from tests.clubs.test_club_privacy import paths
from tests.support.clubs import browser_of, club_of
from tests.support.mail import member
from tests.support.tournaments import (
    live_games,
    open_tournament,
    people,
    play_out,
    run_job,
    started_tournament,
    tournament_form,
)

pytestmark = pytest.mark.django_db


def words(reply):
    return " ".join(re.sub(r"<[^>]+>", " ", reply.text).split())


def press(user, tournament, deed):
    return words(browser_of(user).post(tournament.get_absolute_url(), {"do": deed}, follow=True))


@pytest.mark.parametrize("kind", ["pools", "final", "league"])
def test_the_form_foretells_the_end_that_the_tournament_gets(kind):
    browser, fields = browser_of(member("ada")), tournament_form(kind=kind, seats=3)
    asked = browser.get("/tournaments/new/dates/", fields)
    without_script = browser.post("/tournaments/new/", fields | {"forecast": "", "name": ""})
    assert not Tournament.objects.exists()
    browser.post("/tournaments/new/", fields)
    made = Tournament.objects.get()
    assert (made.has_final, bool(made.league)) == (kind == "final", kind == "league")
    for reply in (asked, without_script):
        assert f"ends by {made.ends_at:%-d %B %Y, %H:%M}" in words(reply)


def test_a_wrong_choice_is_explained_and_the_rest_is_kept():
    browser = browser_of(member("ada"))
    for wrong, said in [
        ({"starts_at": "0001-01-01T00:00"}, "in the next 180 days"),
        ({"starts_at": "9999-12-31T23:59"}, "in the next 180 days"),
        ({"map": "gone"}, "no longer there"),
        ({"seats": 9}, "valid choice"),
        ({"pool_size": 20}, "a pool has 2 to 13"),
        ({"round_limit": 0}, "greater than"),
    ]:
        reply = browser.post("/tournaments/new/", tournament_form(**wrong))
        assert said in words(reply)
        assert 'value="Spring"' in reply.text
    assert not Tournament.objects.exists()


def test_a_withdraw_button_from_before_the_start_resigns_nothing():
    ada, bob = people(2)
    tournament = open_tournament([ada, bob])
    assert "1 player " in press(ada, tournament, "unenter")
    assert "2 players" in press(ada, tournament, "enter")
    assert "Only its organiser" in press(ada, tournament, "start")
    assert "The games have started" in press(tournament.organiser, tournament, "start")
    assert "nothing was changed" in press(ada, tournament, "unenter")
    assert not tournament.entries.exclude(left_at=None).exists()
    assert "p00 Withdrew" in press(ada, tournament, "withdraw")


@pytest.mark.parametrize("seats", [2, 3])
def test_the_cross_table_puts_each_game_under_its_opponent_or_its_number(seats):
    tournament = started_tournament(people(4), seats)
    table = cross_table(standings(tournament).pools[0])
    for row, boxes in table.lines:
        assert sum(map(len, boxes)) == row.games
        for column, box in enumerate(boxes):
            for _, game in box:
                if seats == 2:
                    assert set(game.names) == {row.name, table.lines[column].row.name}
                else:
                    assert (game.number, row.name in game.names) == (column + 1, True)
    page = browser_of(None).get(tournament.get_absolute_url()).text
    assert {page.count(f'href="/games/{pk}/"') for pk in game_ids(tournament)} == {seats}


def test_of_many_pools_the_page_shows_one_and_takes_no_more_queries():
    users, counts = people(12), []
    for entrants in (users[:4], users):
        tournament = started_tournament(entrants, pool_size=2)
        browser, path = browser_of(users[0]), tournament.get_absolute_url()
        with CaptureQueriesContext(connection) as queries:
            reply = browser.get(path, {"pool": "none"})
        counts.append(len(queries))
    [own] = reply.context["tables"]
    assert "p00" in [row.name for row in own.pool.rows]
    assert browser.get(path, {"pool": 6}).context["tables"][0].pool.name == "Pool 6"
    assert counts[1] <= counts[0]


def test_a_season_ends_with_each_players_result_a_mark_and_one_tap_to_stay():
    users = people(4)
    season = play_out(started_tournament(users, pool_size=2, is_league=True))
    top, bottom = standings(season).pools
    told = {
        each.user_id: each for each in GeneralNotice.objects.filter(occasion__endswith="finished")
    }
    winner, riser = top.rows[0], bottom.rows[0]
    assert told[winner.user_id].subject == "You won Spring, season 1"
    assert (
        f"{winner.name} won. You came 1st in your division. You go up" in told[riser.user_id].text
    )
    assert "Won Spring, season 1" in browser_of(None).get(f"/players/{winner.name}/").text
    assert "Won Spring" not in browser_of(None).get(f"/players/{riser.name}/").text
    page, following = browser_of(users[0]).get(season.get_absolute_url()), next_season(season)
    assert f'action="{following.get_absolute_url()}"' in page.text
    assert "Confirm my place" in page.text
    assert "You are in" in press(users[0], following, "enter")


def test_a_private_clubs_tournament_is_hidden_on_every_route():
    club, olga, ada = club_of("olga", "ada")
    tournament = started_tournament([olga, ada], club=club)
    tournament_changes.rename(tournament.pk, "Hush-hush")
    play_out(tournament)
    assert "Won Hush-hush" in browser_of(olga).get("/players/ada/").text
    values = {"tournament_id": tournament.pk, "club_id": club.pk, "username": "ada"}
    for browser in (browser_of(None), browser_of(member("stranger"))):
        for path in paths(game_id=game_ids(tournament)[0], **values):
            reply = browser.get(path)
            assert b"Hush-hush" not in reply.getvalue(), path
            if tournament.pk in path:
                missing = browser.get(path.replace(tournament.pk, "missing"))
                assert reply.status_code == missing.status_code != 200, path


def test_a_name_stays_text_and_staff_can_remove_it_and_call_it_off():
    tournament = started_tournament(people(2))
    tournament_changes.rename(tournament.pk, '"><img src=x>')
    warden, path = (
        browser_of(member("warden", is_staff=True)),
        f"/staff/tournaments/{tournament.pk}/",
    )
    public = ["/tournaments/", tournament.get_absolute_url(), f"/games/{game_ids(tournament)[0]}/"]
    for each in (*public, path, "/staff/tournaments/?q=img"):
        page = warden.get(each).text
        assert ("<img src=x" in page, "&lt;img src=x" in page) == (False, True), each
    for deed in ("remove_name", "remove_name", "call_off", "call_off", "nothing"):
        warden.post(path, {"do": deed})
    assert StaffAction.objects.count() == 2
    assert not any("img src=x" in warden.get(each).text for each in public)
    assert (
        "cancelled by the site’s staff" in warden.get(run_job(tournament).get_absolute_url()).text
    )
    assert not live_games(tournament)
