from datetime import timedelta
from unittest import mock

import pytest
from django.core.management import CommandError, call_command
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games import bots
from games.engine.actions import Build, Resign, Roll
from games.engine.turn import legal_actions
from games.lobby import leaving, seating
from games.models import Game, Piece
from games.models.setup import Setup
from games.play.autopilot import auto_turns
from games.play.clocks import timeouts
from games.staff import repair
from tests.support.games import (
    act,
    fresh,
    load_dice,
    log_of,
    make_user,
    pass_turn,
    past_setup,
    refused,
    run_out_of_time,
    start_game,
    sweep_now,
    told,
)


@pytest.fixture
def peaceful_bots():
    """Or a stand-in would take the castle next door in the middle of the test."""
    with mock.patch.object(bots, "choose", lambda level, state, rng: legal_actions(state)[-1]):
        yield


def miss_turns(table, clock, gone, misses):
    """Those in `gone` let their time run out, the others play, until there are so many misses."""
    while sum(player.missed_turns for player in table.players) < misses:
        table = run_out_of_time(table, clock) if table.game.seat in gone else pass_turn(table)
    return table


def test_a_missed_turn_is_passed_and_the_player_is_told(clock):
    before = past_setup(stand_ins=False)
    load_dice(before, 6)
    table = run_out_of_time(before, clock)
    passed = [(0, do, "clock") for do in ("roll", "pick_wild", "end_turn")]
    assert log_of(table, before.game.seq) == passed
    assert (told(table, "missed"), told(table, "turn")[-1]) == (["red"], "blue")
    assert table.players[0].reserve == timedelta(0)


def test_by_default_a_stand_in_plays_a_missed_turn(clock):
    before = past_setup()
    table = run_out_of_time(before, clock)
    played = log_of(table, before.game.seq)
    assert {actor for _, _, actor in played} == {"stand_in"}
    assert (0, "build", "stand_in") in played
    assert (table.players[0].misses_in_a_row, table.game.seat) == (1, 1)


def test_a_late_castle_is_placed(clock):
    table = run_out_of_time(start_game(stand_ins=False), clock)
    assert log_of(table) == [(1, "place_castle", "clock")]


def test_three_misses_in_a_row_forfeit(clock):
    table = miss_turns(past_setup(), clock, {0}, 3)
    assert log_of(table)[-1] == (0, "resign", "clock")
    assert (table.game.status, table.game.winner) == ("finished", 1)


def test_a_turn_played_in_time_clears_the_count(clock):
    table = miss_turns(past_setup(stand_ins=False), clock, {0}, 2)
    table = miss_turns(pass_turn(pass_turn(table)), clock, {0}, 4)
    assert (table.game.status, table.players[0].misses_in_a_row) == ("running", 2)


def test_without_stand_ins_a_forfeit_leaves_the_others_playing(clock):
    table = miss_turns(past_setup(3, stand_ins=False), clock, {0}, 3)
    assert (table.state.out, table.game.seat, told(table, "knocked_out")) == ((0,), 1, ["red"])


def test_a_game_that_everyone_left_expires_with_no_winner(clock, peaceful_bots):
    table = miss_turns(past_setup(3), clock, {0, 1, 2}, 7)
    game = table.game
    assert (game.status, game.ending, game.winner, game.due_at) == ("abandoned",) * 2 + (None,) * 2
    assert told(table, "end") == ["red", "blue", "gold"]
    assert repair.differences(game.pk) == []
    with refused("game is over"):
        act(table, Roll(), user=table.players[0].user)


def test_a_stand_in_takes_over_while_two_others_play_and_gives_the_seat_back(clock, peaceful_bots):
    table = miss_turns(past_setup(3), clock, {0}, 3)
    red = table.players[0].user
    table = pass_turn(pass_turn(table))
    with refused("Take your seat back"):
        act(table, Roll())
    sweep_now()
    table = pass_turn(pass_turn(fresh(table)))
    assert table.players[0].missed_turns == 3
    timeouts.take_seat_back(table.game.pk, red)
    assert sweep_now() == 0
    table = pass_turn(table)
    for player in table.players[1:]:
        table = act(table, Resign(), user=player.user)
    assert (table.game.winner, table.players[0].place) == (0, 3)


def test_a_game_with_no_person_left_expires():
    table = start_game(3, bots=("easy", "easy"))
    table = act(table, auto_turns.think(table)[0])
    sweep_now()
    assert act(table, Resign()).game.ending == "abandoned"


def test_a_game_that_never_fills_closes_after_14_days(clock):
    table = seating.create_game(make_user("red"), Setup())
    clock.shift(timedelta(days=14, seconds=-1))
    assert sweep_now() == 0
    clock.shift(1)
    sweep_now()
    assert (fresh(table).game.ending, told(table, "end")) == ("unfilled", ["red"])


def test_a_leaver_gets_a_castle_and_resigns_as_soon_as_setup_is_over():
    table = start_game(3)
    leaving.leave_all_games(table.players[2].user)
    sweep_now()
    for _ in range(2):
        table = act(table, auto_turns.think(fresh(table))[0])
    assert log_of(table)[::3] == [(2, "place_castle", "clock"), (2, "resign", "clock")]
    assert (table.state.out, table.game.seat) == ((2,), 0)


def test_a_leaver_resigns_running_games_and_gives_up_open_seats():
    running = past_setup()
    red, blue = (player.user for player in running.players)
    waiting = seating.join(seating.create_game(red, Setup(seats=3)).game.pk, blue)
    leaving.leave_all_games(red)
    assert fresh(running).game.winner == 1
    assert (fresh(waiting).names, fresh(waiting).game.creator) == (["blue"], blue)


def bot_to_move():
    table = start_game(bots=("normal",))
    return act(table, auto_turns.think(table)[0])


def test_a_bot_moves_in_the_sweep_and_then_the_person_is_called():
    table = bot_to_move()
    sweep_now()
    assert {actor for seat, _, actor in log_of(table) if seat == 0} == {"bot"}
    assert (fresh(table).game.seat, told(table, "turn")) == (1, ["red", "red"])


def test_the_turn_of_a_sweep_that_died_is_finished_by_another(clock):
    table = bot_to_move()
    with mock.patch.object(auto_turns, "think", side_effect=SystemExit), pytest.raises(SystemExit):
        sweep_now()
    assert sweep_now() == 0
    clock.shift(15)
    sweep_now()
    assert fresh(table).game.seat == 1


@pytest.mark.parametrize("fault", [ZeroDivisionError, lambda *_: Build("army", "nowhere")])
def test_a_bot_that_fails_passes_its_turn(fault):
    table = bot_to_move()
    with mock.patch.object(bots, "choose", side_effect=fault):
        sweep_now()
    assert fresh(table).game.seat == 1


def test_an_unreadable_game_is_postponed_and_the_rest_are_swept(clock):
    broken, sound = past_setup(), past_setup()
    Game.objects.filter(pk=broken.game.pk).update(house_rules={"round_limit": "soon"})
    assert run_out_of_time(sound, clock).players[0].missed_turns == 1
    assert "round limit" in Game.objects.get(pk=broken.game.pk).sweep_error
    Game.objects.filter(pk=broken.game.pk).update(house_rules={})
    clock.shift(60)
    sweep_now()
    assert (fresh(broken).game.sweep_error, fresh(broken).game.seat) == ("", 1)


def test_a_sweeps_queries_follow_the_games_that_are_due(clock):
    def queries():
        table = past_setup(turn_time=timedelta(minutes=10), stand_ins=False)
        clock.move_to(table.game.deadline, tick=False)
        with CaptureQueriesContext(connection) as captured:
            assert sweep_now() == 1
        act(table, Resign())
        return len(captured)

    sweep_now()
    alone = queries()
    for _ in range(10):
        past_setup()
    assert queries() == alone


def test_verify_games_finds_damage_that_a_rebuild_puts_right(capsys):
    table = pass_turn(past_setup())
    Piece.objects.filter(island__key="frosthold").delete()
    table.game.players.update(ore=7)
    with pytest.raises(CommandError, match="1 of 1"):
        call_command("verify_games")
    assert f"{table.game.pk}: by the log, islands should be" in capsys.readouterr().out
    repair.rebuild(table.game.pk)
    call_command("verify_games")
    assert fresh(table).state == table.state
