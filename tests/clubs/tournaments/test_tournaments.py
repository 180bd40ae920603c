"""A tournament from its first entry to its result."""

from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from unittest import mock

import pytest
from django.db import connection
from django.utils import timezone

from clubs import club_changes
from clubs import members as clubs_members
from clubs.models import Entry, Fixture, Tournament
from clubs.tournaments import tournament_changes
from clubs.tournaments.queries import export, game_ids, next_season, wins_of
from clubs.tournaments.stages import run_tournaments
from clubs.tournaments.standings import standings
from games.engine.errors import Refusal
from games.lobby import arranged, seating
from games.models import Block, Game, GeneralNotice, Notice, Player
from games.players.erasure import delete_account
from tests.support.games import make_user, start_game, sweep_now
from tests.support.tournaments import (
    live_games,
    open_tournament,
    people,
    play_out,
    run_job,
    started_tournament,
)

pytestmark = pytest.mark.django_db
DAY = timedelta(days=1)


def table_of(tournament):
    return [(row.name, row.place, row.points) for row in standings(tournament).overall]


def messages():
    return Counter(GeneralNotice.objects.values_list("user__username", flat=True))


def club_of(members):
    club = club_changes.create(make_user("olga"), "Harbour")
    for user in members:
        clubs_members.join(club.pk, user, club.invite_key)
    GeneralNotice.objects.all().delete()
    return club


def test_it_starts_on_its_date_and_ends_by_itself_with_one_message_for_each(time_machine):
    entrants = people(4)
    tournament = open_tournament(entrants, seats=3)
    promised = tournament.ends_at
    assert run_job(tournament).status == "open"
    time_machine.move_to(tournament.starts_at + timedelta(seconds=2))
    tournament = run_job(tournament)
    assert (tournament.status, tournament.ends_at) == ("running", promised)
    assert [game.stops_at for game in live_games(tournament)] == [promised] * 4
    assert messages() == {user.username: 1 for user in entrants}
    assert not Notice.objects.exists()

    tournament = play_out(tournament)
    assert tournament.status == "finished"
    assert table_of(tournament) == [("p00", 1, 9), ("p01", 2, 5), ("p02", 3, 2), ("p03", 4, 0)]
    assert messages() == {user.username: 2 for user in entrants}
    assert [list(wins_of(user, None)) for user in entrants[:2]] == [[tournament], []]
    [pool] = standings(tournament).pools
    for row in pool.rows:
        cells = {(cell.game_id, cell.seat, cell.place) for cell in row.cells if cell}
        seats = Player.objects.filter(user=row.user_id)
        assert cells == set(seats.values_list("game", "seat", "place"))


def test_a_start_that_crashes_halfway_goes_on_later_and_can_be_repeated(time_machine):
    tournament = open_tournament(people(5))
    real = arranged.start_game

    def crash_at_the_fourth(*arguments, **named):
        game = real(*arguments, **named)
        if Game.objects.count() == 4:
            raise MemoryError
        return game

    with mock.patch.object(arranged, "start_game", crash_at_the_fourth):
        with pytest.raises(MemoryError):
            tournament_changes.start(tournament.pk, tournament.organiser)
        assert run_job(tournament).status == "starting"
    assert (Game.objects.count(), messages()) == (3, {})
    time_machine.move_to(timezone.now() + timedelta(minutes=2))
    assert run_job(tournament).status == "running"
    tournament_changes.start(tournament.pk, tournament.organiser)
    assert len(game_ids(tournament)) == Game.objects.count() == 10
    assert set(messages().values()) == {1}


@pytest.mark.postgresql
@pytest.mark.django_db(transaction=True)
def test_racing_starts_make_each_game_once():
    tournament = open_tournament(people(7), seats=3)

    def start(_):
        try:
            tournament_changes.start(tournament.pk, tournament.organiser)
            run_tournaments()
        finally:
            connection.close()

    with ThreadPoolExecutor(3) as threads:
        list(threads.map(start, range(3)))
    assert run_job(tournament).status == "running"
    assert Game.objects.count() == Fixture.objects.count() == 7
    assert list(messages().values()) == [1] * 7


def test_with_too_few_it_cannot_be_started_and_is_called_off_on_its_date(time_machine):
    tournament = open_tournament(people(2), seats=3)
    with pytest.raises(Refusal, match="at least 3 players"):
        tournament_changes.start(tournament.pk, tournament.organiser)
    time_machine.move_to(tournament.starts_at)
    tournament = run_job(tournament)
    assert (tournament.status, tournament.called_off_because) == ("cancelled", "too_few")
    assert messages() == {"p00": 1, "p01": 1}


def test_whoever_has_no_room_for_the_games_is_left_out_and_told(monkeypatch):
    monkeypatch.setattr(seating, "MAX_GAMES_A_USER", 2)
    entrants = people(3)
    tournament = open_tournament(entrants)
    start_game(2, [entrants[0], make_user("red")])
    with pytest.raises(Refusal, match="more than 2"):
        tournament_changes.enter(tournament.pk, make_user("red"))
    tournament_changes.start(tournament.pk, tournament.organiser)
    assert set(table_of(tournament)) == {("p01", 1, 0), ("p02", 1, 0), ("p00", 3, 0)}
    assert (entrants[0].seats.count(), messages()["p00"]) == (1, 1)


def test_two_draws_do_not_promise_the_same_room(monkeypatch):
    monkeypatch.setattr(seating, "MAX_GAMES_A_USER", 2)
    entrants = people(5)
    first, second = open_tournament(entrants[:3]), open_tournament(entrants[2:])
    with mock.patch.object(tournament_changes.fixtures, "make_games"):
        for each in (first, second):
            tournament_changes.start(each.pk, each.organiser)
    assert (run_job(first).status, run_job(second).status) == ("running", "running")
    assert second.entries.get(user=entrants[2]).left_because == "no_room"


def test_someone_who_reaches_the_limit_after_the_draw_holds_nobody_up(monkeypatch):
    monkeypatch.setattr(seating, "MAX_GAMES_A_USER", 2)
    entrants = people(3)
    tournament = open_tournament(entrants)
    with mock.patch.object(tournament_changes.fixtures, "make_games"):
        tournament_changes.start(tournament.pk, tournament.organiser)
    start_game(2, [entrants[0], make_user("red")])
    assert run_job(tournament).status == "running"
    assert messages() == {"p00": 1, "p01": 1, "p02": 1}
    assert [name for name, _, _ in table_of(play_out(tournament))] == ["p01", "p02", "p00"]


def test_blocked_pairs_are_drawn_apart():
    entrants = people(4)
    for one, other in ((0, 1), (2, 0)):
        Block.objects.create(blocker=entrants[one], blocked=entrants[other])
    pools = standings(started_tournament(entrants, pool_size=2)).pools
    names = sorted(sorted(row.name for row in pool.rows) for pool in pools)
    assert names == [["p00", "p03"], ["p01", "p02"]]


def test_pool_winners_play_a_final_within_the_date():
    tournament = started_tournament(people(4), pool_size=2, has_final=True)
    promised = tournament.ends_at
    tournament = play_out(tournament)
    table = standings(tournament)
    winners = sorted(pool.rows[0].name for pool in table.pools)
    assert sorted(row.name for row in table.final.rows) == winners
    assert [game.stops_at for game in live_games(tournament)] == [promised] * 2
    assert (tournament.status, table.winners) == ("running", [])
    tournament = play_out(tournament, rank=lambda user: -user.pk)
    assert [name for name, _, _ in table_of(tournament)[:2]] == winners[::-1]
    assert [row.name for row in standings(tournament).winners] == winners[1:]


def test_one_pool_needs_no_final_and_so_ends_sooner():
    tournament = started_tournament(people(2), has_final=True)
    assert (tournament.has_final, tournament.ends_at) == (False, tournament.pools_end_at)


def test_games_still_under_way_on_the_last_day_are_stopped(time_machine):
    tournament = started_tournament(people(3))
    time_machine.move_to(tournament.ends_at)
    sweep_now()
    tournament = run_job(tournament)
    [pool] = standings(tournament).pools
    assert tournament.status == "finished"
    assert [game.is_void for game in pool.games] == [True] * 3
    assert [(row.played, row.points) for row in pool.rows] == [(2, 0)] * 3


def test_a_game_that_cannot_be_read_is_not_waited_for_past_the_last_day(time_machine):
    tournament = started_tournament(people(2))
    Game.objects.filter(pk=game_ids(tournament)[0]).update(opening="damaged")
    time_machine.move_to(tournament.ends_at)
    sweep_now()
    assert (run_job(tournament).status, live_games(tournament).count()) == ("finished", 0)


@pytest.mark.parametrize("how", ["withdraws", "deletes the account", "is removed"])
def test_whoever_goes_is_placed_last_and_holds_nobody_up(how):
    entrants = people(3)
    club = club_of(entrants)
    tournament, later = started_tournament(entrants, club=club), open_tournament([], club=club)
    gone = entrants[0]
    tournament_changes.enter(later.pk, gone)
    if how == "withdraws":
        for each in (tournament, tournament, later):
            tournament_changes.withdraw(each.pk, gone)
    elif how == "is removed":
        clubs_members.remove(club.pk, tournament.organiser, gone.pk)
    else:
        delete_account(gone)
    run_job(tournament)
    sweep_now()
    assert not live_games(tournament).filter(players__user=gone, players__leaving=False).exists()
    assert standings(tournament).overall[-1].user_id == gone.pk
    assert not later.entries.exists()
    tournament = play_out(tournament)
    assert table_of(tournament) == [("p01", 1, 2), ("p02", 2, 1), (gone.display_name, 3, 0)]


def test_a_result_stands_when_its_winner_later_deletes_the_account():
    entrants = people(2)
    tournament = play_out(started_tournament(entrants))
    assert [entry["won"] for entry in export(entrants[0])["tournaments_entered"]] == [True]
    delete_account(entrants[0])
    assert table_of(tournament) == [("Former player", 1, 2), ("p01", 2, 0)]


def test_a_club_keeps_its_tournament_to_itself_and_ends_it_on_closing():
    entrants = people(2)
    club = club_of(entrants)
    tournament = open_tournament(entrants, club=club, is_league=True)
    for deed in (tournament_changes.enter, tournament_changes.withdraw, tournament_changes.start):
        with pytest.raises(Tournament.DoesNotExist):
            deed(tournament.pk, make_user("outsider"))
    with pytest.raises(Refusal, match="Only its organiser"):
        tournament_changes.start(tournament.pk, entrants[0])
    tournament_changes.start(tournament.pk, tournament.organiser)
    assert set(Game.objects.values_list("is_public", "audience")) == {(False, club.audience)}
    club_changes.close(club.pk, tournament.organiser)
    tournament = run_job(tournament)
    sweep_now()
    assert (tournament.status, tournament.due_at) == ("cancelled", None)
    assert (live_games(tournament).count(), next_season(tournament)) == (0, None)


@pytest.mark.parametrize(
    ("terms", "words"),
    [
        ({"pool_size": 1}, "2 to 13 players"),
        ({"pool_size": 14}, "2 to 13 players"),
        ({"seats": 5}, "2 to 4"),
        ({"starts_at": timezone.now() - DAY}, "next 180 days"),
        ({"starts_at": timezone.now() + 200 * DAY}, "next 180 days"),
    ],
)
def test_bad_terms_are_refused(terms, words):
    with pytest.raises(Refusal, match=words):
        open_tournament([], **terms)


def test_standings_take_four_queries(django_assert_num_queries):
    tournament = started_tournament(people(4), pool_size=2)
    with django_assert_num_queries(4):
        assert len(standings(tournament).pools) == 2


def test_a_league_reminds_the_unconfirmed_and_stops_after_three_empty_seasons(time_machine):
    entrants = people(2)
    season = next_season(play_out(started_tournament(entrants, is_league=True)))
    tournament_changes.enter(season.pk, entrants[0])
    GeneralNotice.objects.all().delete()
    time_machine.move_to(season.starts_at - DAY)
    run_job(season)
    assert messages() == {"p01": 1}
    while season:
        time_machine.move_to(season.starts_at)
        season = next_season(run_job(season))
    statuses = Tournament.objects.order_by("season").values_list("status", flat=True)
    assert list(statuses) == ["finished", "cancelled", "cancelled", "cancelled"]
    assert Entry.objects.filter(won=True).count() == 1


def test_a_stopped_league_finishes_its_season_and_opens_no_other():
    season = started_tournament(people(2), is_league=True)
    tournament_changes.stop_league(season.pk, season.organiser)
    assert (play_out(season).status, next_season(season)) == ("finished", None)
