"""From one season to the next."""

import pytest

from clubs.models import Entry
from clubs.tournaments import tournament_changes
from clubs.tournaments.queries import next_season
from clubs.tournaments.standings import standings
from games.engine.errors import Refusal
from games.models import GeneralNotice, Player
from tests.support.clubs import browser_of
from tests.support.games import make_user
from tests.support.tournaments import live_games, people, play_out, run_job, started_tournament

pytestmark = pytest.mark.django_db


def marks_on(season):
    page = browser_of(None).get(season.get_absolute_url()).text
    return page.count("▲ Up"), page.count("▼ Down")


def end_all_level(season):
    """Whoever has the first seat wins, and each has it equally often."""
    seats = Player.objects.filter(game__group=season.group)
    seats.filter(seat=0).update(place=1, last_move_seq=1)
    seats.filter(seat=1).update(place=2)
    live_games(season).update(status="finished", winner=0, cause="conquest")
    return run_job(season)


@pytest.mark.parametrize("pool_size", [None, 4])
def test_a_newcomer_moves_nobody_out_of_the_division_that_was_announced(pool_size):
    users = people(8)
    first = end_all_level(started_tournament(users, pool_size=pool_size, is_league=True))
    announced = {row.name: row.pool - row.move for row in standings(first).overall}
    second = next_season(first)
    for user in (make_user("new"), *users):
        tournament_changes.enter(second.pk, user)
    second = tournament_changes.start(second.pk, second.organiser)
    assert {row.name: row.pool for row in standings(second).overall} == {**announced, "new": 2}


def test_the_lot_parts_only_those_whom_it_must():
    season = started_tournament(people(6), pool_size=3, is_league=True)
    for lot, entry in enumerate(season.entries.order_by("-pk"), 1):
        season.entries.filter(pk=entry.pk).update(lot=lot)
    table = standings(end_all_level(season))
    assert [[(row.name, row.place, row.move) for row in pool.rows] for pool in table.pools] == [
        [("p02", 1, 0), ("p01", 1, 0), ("p00", 3, -1)],
        [("p05", 1, 1), ("p04", 2, 0), ("p03", 2, 0)],
    ]
    assert [row.name for row in table.winners] == ["p02", "p01"]
    told = GeneralNotice.objects.get(user__username="p00", occasion__endswith="finished")
    assert ("3rd in your division. You go down" in told.text, "draw" in told.text) == (True, True)


def test_a_season_that_ended_before_there_were_lots_keeps_its_table():
    season = end_all_level(started_tournament(people(6), pool_size=3, is_league=True))
    Entry.objects.update(lot=0)
    top = standings(season).pools[0].rows
    assert [(row.name, row.place, row.move) for row in top] == [
        ("p00", 1, 0),
        ("p01", 1, 0),
        ("p02", 1, -1),
    ]


def test_nobody_goes_up_or_down_after_the_last_season():
    season = started_tournament(people(4), pool_size=2, is_league=True)
    tournament_changes.stop_league(season.pk, season.organiser)
    assert marks_on(play_out(season)) == (0, 0)
    assert not any("a division." in each.text for each in GeneralNotice.objects.all())


def test_the_marks_go_when_the_next_season_is_cancelled():
    season = play_out(started_tournament(people(4), pool_size=2, is_league=True))
    following = tournament_changes.stop_league(next_season(season).pk, season.organiser)
    assert marks_on(season) == (1, 1)
    tournament_changes.cancel(following.pk, season.organiser)
    assert marks_on(season) == (0, 0)


def test_a_season_starts_early_only_once_all_who_were_given_its_date_have_confirmed():
    *prompt, slow = people(3)
    season = next_season(end_all_level(started_tournament([*prompt, slow], is_league=True)))
    for user in prompt:
        tournament_changes.enter(season.pk, user)
    with pytest.raises(Refusal) as refused:
        tournament_changes.start(season.pk, season.organiser)
    assert refused.value.code == "unconfirmed_players"
    assert "Start now" not in browser_of(season.organiser).get(season.get_absolute_url()).text
    tournament_changes.enter(season.pk, slow)
    assert tournament_changes.start(season.pk, season.organiser).status == "running"


def test_page_and_mail_give_one_place_and_say_what_the_lot_decided():
    season = started_tournament(people(6), pool_size=3, is_league=True)
    assert "can still change" not in browser_of(None).get(season.get_absolute_url()).text
    table = standings(end_all_level(season))
    riser = table.pools[1].rows[0]
    page = browser_of(make_user(riser.name)).get(season.get_absolute_url()).text
    assert "You came 1st in Division 2." in page
    told = GeneralNotice.objects.get(user=table.winners[0].user_id, occasion__endswith="finished")
    assert "a random draw decided who goes down." in told.text
