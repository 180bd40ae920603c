"""What earns points in a tournament, and how ties are broken."""

from importlib import import_module

import pytest
from django.apps import apps

from clubs import club_changes
from clubs.models import Entry, Tournament
from clubs.results import results_of
from clubs.tournaments import tournament_changes
from clubs.tournaments.standings import standings
from games.engine.cards import cards
from games.engine.rules import STANDARD_RULES
from games.models import Game, Outcome, Player
from games.play import offers
from games.staff import actions
from games.store.table import load_table
from tests.support.clubs import browser_of, club_of
from tests.support.endings import is_over, is_set_up, peaceful_bots, play_until
from tests.support.games import arrange, make_user, pass_turn, sweep_now
from tests.support.tournaments import (
    QUICK,
    live_games,
    people,
    play_out,
    run_job,
    started_tournament,
)

pytestmark = pytest.mark.django_db


@pytest.fixture
def clock(time_machine):
    time_machine.move_to("2027-03-01 12:00Z", tick=False)
    return time_machine


@pytest.fixture
def one_roll(monkeypatch):
    """The pace that `pass_turn` plays."""
    monkeypatch.setitem(QUICK, "rules", STANDARD_RULES)


def tables(tournament):
    return [load_table(game.pk) for game in live_games(tournament)]


def let_run_out(tournament, clock, away):
    with peaceful_bots():
        while games := tables(tournament):
            play_until(is_over, games[0], clock, away)
    return run_job(tournament)


def pool_places(tournament):
    return [[(row.name, row.place) for row in pool.rows] for pool in standings(tournament).pools]


@pytest.mark.parametrize("seats", [2, 3])
def test_entrants_who_never_move_win_nothing(clock, seats):
    tournament = started_tournament(people(3), seats)
    tournament = let_run_out(tournament, clock, ["p00", "p01", "p02"])
    table = standings(tournament)
    assert (tournament.status, table.winners) == ("finished", [])
    assert [(row.points, row.played) for row in table.overall] == [(0, seats)] * 3
    assert not Player.objects.exclude(place=None).exists()
    page = browser_of(make_user("p00")).get(tournament.get_absolute_url()).text
    assert ("You came" in page, "mark live" in page) == (False, False)


def test_a_walkover_scores_only_for_someone_who_has_moved(clock):
    stays, goes = people(2)
    tournament = started_tournament([stays, goes])
    tournament_changes.withdraw(tournament.pk, goes)
    tournament = let_run_out(tournament, clock, ["p00"])
    assert standings(tournament).winners == []
    assert not tournament.entries.filter(won=True).exists()

    Tournament.objects.update(table_rules=1)  # as if it had ended under the first rules
    assert [row.name for row in standings(Tournament.objects.get()).winners] == ["p00"]


@pytest.mark.parametrize("how", ["the club closes", "staff call it off", "staff end each game"])
def test_games_that_others_end_score_nothing(clock, one_roll, how):
    club, olga, ada, bob = club_of("olga", "ada", "bob")
    tournament = started_tournament([ada, bob], club=club)
    for table in tables(tournament):
        pass_turn(pass_turn(play_until(is_set_up, table, clock)))
        if how == "staff end each game":
            actions.abandon_game(make_user("keeper", is_staff=True), table.game.pk, "")
    if how == "the club closes":
        club_changes.close(club.pk, olga)
    elif how == "staff call it off":
        tournament_changes.call_off(tournament.pk, Tournament.CalledOff.STAFF)
    tournament = run_job(tournament)
    sweep_now()
    cause = "staff" if how == "staff end each game" else "called_off"
    assert set(Player.objects.values_list("game__cause", "place")) == {(cause, None)}
    assert (tournament.is_over, standings(tournament).winners, results_of(club)) == (True, [], [])
    page = browser_of(ada).get(f"/games/{table.game.pk}/").text
    assert ("players agreed" in page, "Places go by" in page) == (False, False)


def test_a_game_with_no_winner_is_no_win_in_the_clubs_results(clock, one_roll):
    club, _, ada, bob = club_of("olga", "ada", "bob")
    tournament = started_tournament([ada, bob], club=club)
    pass_turn(pass_turn(play_until(is_set_up, tables(tournament)[0], clock)))
    Game.objects.update(stops_at=tournament.starts_at, due_at=tournament.starts_at)
    sweep_now()
    assert [line[2:] for line in results_of(club)] == [(1, 0, 1, 0), (1, 0, 0, 1)]


def test_a_trade_is_play_for_a_stopped_games_places_and_for_the_table(clock, one_roll):
    tournament = started_tournament(people(2))
    table = play_until(is_set_up, tables(tournament)[0], clock, ["p00", "p01"])
    table = arrange(table, hands={0: cards(wood=1), 1: cards(ore=1)}, phase="building")
    table.game.actions.update(actor="clock")  # nobody made the arranged entry
    mover, maker = (player.user for player in table.players)
    offers.make(table.game.pk, maker, cards(ore=1), cards(wood=1), 0)
    offers.accept(table.game.pk, mover, table.game.offers.get().pk)
    Game.objects.update(stops_at=tournament.starts_at, due_at=tournament.starts_at)
    sweep_now()
    assert table.game.players.get(place=1).user == maker
    assert [row.is_idle for row in standings(tournament).overall] == [False, False]


def test_where_both_sides_withdraw_neither_game_nor_table_names_a_winner():
    entrants = people(2)
    tournament = started_tournament(entrants)
    for user in entrants:
        tournament_changes.withdraw(tournament.pk, user)
    while sweep_now():
        pass
    seats = set(Player.objects.values_list("game__winner", "outcome", "place"))
    assert seats == {(None, Outcome.UNFINISHED, None)}
    assert [row.points for row in standings(run_job(tournament)).overall] == [0, 0]


def test_a_finalists_withdrawal_leaves_the_pool_as_it_ended():
    tournament = play_out(started_tournament(people(4), pool_size=2, has_final=True))
    before = pool_places(tournament)
    tournament_changes.withdraw(tournament.pk, make_user("p00"))
    assert pool_places(run_job(tournament)) == before
    table = standings(run_job(tournament))
    assert table.final.rows[-1].name == table.overall[-1].name == "p00"


def test_the_stored_lot_gives_a_tied_seat_in_the_final_and_is_shown():
    tournament = started_tournament(people(6), seats=3, pool_size=3, has_final=True)
    assert sorted(tournament.entries.values_list("lot", flat=True)) == [1, 2, 3, 4, 5, 6]
    for lot, entry in enumerate(tournament.entries.order_by("-pk"), 1):
        tournament.entries.filter(pk=entry.pk).update(lot=lot)
    tournament = play_out(tournament)
    table = standings(tournament)
    earlier, later = sorted((pool.rows[1] for pool in table.pools), key=lambda row: row.entry_id)
    assert (earlier.in_final, later.in_final) == (False, True)
    page = browser_of(None).get(tournament.get_absolute_url()).text
    assert [lot for lot in range(1, 7) if f"Random number {lot}" in page] == [
        later.lot,
        earlier.lot,
    ]


def test_the_upgrade_keeps_ended_tables_and_brings_the_rest_up_to_date():
    users = people(4)
    finished = play_out(started_tournament(users[:2]))
    in_final = play_out(started_tournament(users, pool_size=2, has_final=True))
    running, cancelled = started_tournament(users[:2]), started_tournament(users[:2])
    tournament_changes.call_off(cancelled.pk, Tournament.CalledOff.STAFF)
    stopped = Game.objects.filter(group=run_job(cancelled).group)
    stopped.update(cause="time_up", stops_at=run_job(cancelled).ended_at)
    Player.objects.filter(game__in=stopped).update(place=1)
    Tournament.objects.update(final_drawn_at=None)
    Entry.objects.update(lot=0)

    for step in import_module("clubs.migrations.0004_lots_and_table_rules").Migration.operations[
        3:
    ]:
        step.code(apps, None)
    assert set(Tournament.objects.filter(table_rules=1)) == {finished, cancelled}
    assert Tournament.objects.exclude(final_drawn_at=None).get() == in_final
    lots = set(Entry.objects.exclude(lot=0).values_list("tournament", "lot"))
    assert lots == {(running.pk, 1), (running.pk, 2)}
    assert set(stopped.values_list("cause", "players__place")) == {("called_off", None)}
