"""A game that ends on a known date, and gives places however it ends."""

from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from games.engine.actions import Roll
from games.engine.state import Holding
from games.lobby import arranged as lobby_arranged
from games.lobby import handovers
from games.models import Cause, Game, Status
from games.play import votes
from games.play.clocks import timeouts, vacations
from games.staff import actions
from games.store.locking import locked
from tests.support.arranged import LASTS, arranged, under_way
from tests.support.endings import is_over, peaceful_bots, play_until, resign
from tests.support.games import (
    act,
    arrange,
    fresh,
    make_user,
    pass_turn,
    past_setup,
    refused,
    sweep_now,
)
from tests.support.history import client_of


def places(table):
    return list(table.game.players.order_by("seat").values_list("place", flat=True))


def give(table, seat, count):
    state = fresh(table).state
    free = [each for each in state.board.islands if each not in state.islands]
    return arrange(table, dict.fromkeys(free[:count], Holding(seat, base="village")))


def test_nothing_can_stretch_or_void_it():
    table, red = under_way(lasts=9 * LASTS), make_user("red")
    for deed in (votes.vote_to_pause, votes.vote_to_call_off):
        with refused("fixed last day"):
            deed(table.game.pk, red)
    with refused("can't be given"):
        handovers.agree(table.game.pk, red, 1)
    vacations.book(red, timezone.now().date(), 10)
    assert fresh(table).game.deadline == table.game.deadline
    assert not fresh(table).players[1].seat_notices
    page = client_of("red").get(f"/games/{table.game.pk}/").text
    assert "fixed last day" in page
    assert 'name="seat"' not in page


def test_at_its_last_moment_it_stops_and_the_last_whole_round_is_ranked(clock):
    table = give(give(under_way(4), 1, 2), 2, 1)
    give(table, 3, 3)
    for _ in range(4):
        table = pass_turn(table)
    table = resign(pass_turn(give(table, 0, 4)), "green")  # too late to count for red
    clock.shift(LASTS - timedelta(seconds=1))
    assert sweep_now() == 0
    clock.shift(1)
    with refused("last day"):
        act(table, Roll())
    sweep_now()
    game = fresh(table).game
    assert (game.status, game.cause, game.rated) == (Status.ABANDONED, Cause.TIME_UP, False)
    assert places(table) == [3, 1, 2, 4]
    page = client_of("gold").get(f"/games/{game.pk}/").text
    assert "finished by its last day" in page
    assert "Your place is 2nd of 4" in page


def test_no_page_promises_time_beyond_it_and_nobody_misses_a_turn_by_it(clock):
    table = under_way()
    assert table.game.reserve_from == table.game.deadline == table.game.stops_at
    clock.shift(LASTS)
    with locked(table.game.pk) as table:
        timeouts.check_clock(table, table.mover)
    assert not table.mover.missed_turns


def test_damage_does_not_put_it_off(clock):
    table = pass_turn(under_way())
    Game.objects.update(opening="{")
    clock.shift(LASTS)
    sweep_now()
    assert Game.objects.get().cause == Cause.TIME_UP
    assert places(table) == [1, 1]


@pytest.mark.parametrize(
    ("how", "placed"), [("all gone", [1, 2]), ("staff", [None] * 2), ("called off", [None] * 2)]
)
def test_an_ending_with_no_winner_gives_places_unless_others_ended_it(clock, how, placed):
    table = give(under_way(lasts=timedelta(days=99), stand_ins=False), 0, 1)
    table = pass_turn(pass_turn(table))
    if how == "staff":
        actions.abandon_game(make_user("keeper", is_staff=True), table.game.pk, "Stuck")
    elif how == "called off":
        lobby_arranged.call_off(Game.objects.filter(group="cup"))
    else:
        play_until(is_over, table, clock, ["red", "blue"])
    assert (fresh(table).game.is_over, fresh(table).game.winner) == (True, None)
    assert places(table) == placed


@pytest.mark.parametrize(("red_plays", "placed"), [(False, [None] * 2), (True, [1, 2])])
def test_a_seat_that_was_never_played_is_not_ranked_by_its_position(clock, red_plays, placed):
    table = under_way()
    if red_plays:
        pass_turn(table)  # With no round complete, the position would put the later seat first.
    clock.shift(LASTS)
    sweep_now()
    assert places(table) == placed


def test_whoever_left_first_is_last_though_their_stand_in_wins(clock):
    table = under_way(3, lasts=timedelta(days=99))
    with peaceful_bots():
        table = play_until(lambda table: table.players[0].stood_in, table, clock, ["red"])
    assert places(resign(table, "gold", "blue")) == [3, 1, 2]


def test_only_games_whose_day_has_come_are_stopped(clock):
    stopped = {arranged().game.pk for _ in range(2)}
    arranged(lasts=2 * LASTS)
    clock.shift(LASTS)
    sweep_now()
    assert {game.pk for game in Game.objects.filter(cause=Cause.TIME_UP)} == stopped


def test_a_move_takes_no_more_queries_than_in_any_game():
    def queries(table):
        table = arrange(table, phase="building")
        with CaptureQueriesContext(connection) as made:
            reply = client.post(
                f"/games/{table.game.pk}/move/",
                {"version": table.game.seq, "move": '[{"do": "end_turn"}]'},
                headers={"HX-Request": "true"},
            )
        assert (reply.status_code, fresh(table).game.seat) == (200, 1)
        return len(made)

    client = client_of("red")
    usual = min(queries(past_setup()) for _ in range(2))
    assert queries(under_way()) <= usual
