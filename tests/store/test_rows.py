"""Loading and saving a Table, and what happens between the two."""

from datetime import timedelta
from unittest import mock

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from games.engine.actions import Build, EndTurn
from games.engine.state import Holding
from games.lobby import seating
from games.models import Block, Message, Vacation
from games.models.setup import Setup
from games.play import votes
from games.play.autopilot import auto_turns
from games.play.legal_moves import options
from games.staff import repair
from games.store import table as store
from games.store.locking import locked
from games.store.table_queries import chat_for
from tests.support.games import (
    act,
    arrange,
    fresh,
    log_of,
    make_user,
    pass_turn,
    past_setup,
    start_game,
    sweep_now,
    take_income,
)


def test_an_edit_inside_a_json_field_is_saved():
    with locked(past_setup().game.pk) as table:
        table.game.undoable.append([1])
        table.players[0].order_goal["ore"] = 2
    assert fresh(table).game.undoable == [[1]]
    assert fresh(table).players[0].order_goal == {"ore": 2}

    with locked(table.game.pk) as table:
        revision = table.game.revision
        table.game.undoable[0].append(2)
        table.save()
        table.game.undoable[0].append(3)
    assert fresh(table).game.undoable == [[1, 2, 3]]
    assert fresh(table).game.revision == revision + 2


def load_while(table, change):
    """`change` lands after the first query of each read that doesn't hold the lock."""
    read_game, locks = store.read_game, []

    def interrupted(game_id, lock):
        game = read_game(game_id, lock)
        locks.append(lock)
        if not lock:
            with mock.patch.object(store, "read_game", read_game):
                change(len(locks))
        return game

    with mock.patch.object(store, "read_game", interrupted):
        return fresh(table), locks


@pytest.mark.parametrize(
    ("turns", "locks"), [(0, [False]), (1, [False, False]), (9, [False, False, False, True])]
)
def test_a_read_that_moves_keep_landing_in_is_never_torn(turns, locks):
    table = past_setup()
    seen, taken = load_while(table, lambda read: read <= turns and pass_turn(table))
    assert (seen.game.seq, seen.state) == (fresh(table).game.seq, fresh(table).state)
    assert taken == locks


def test_a_read_is_not_torn_by_an_ending_that_is_no_move():
    table = past_setup()

    def call_off(read):
        for player in table.players if read == 1 else ():
            votes.vote_to_call_off(table.game.pk, player.user)

    seen, _ = load_while(table, call_off)
    assert seen.game.is_over


def test_a_read_is_not_torn_by_the_start():
    table = seating.create_game(make_user("red"), Setup())
    seen, _ = load_while(table, lambda read: seating.join(table.game.pk, make_user("blue")))
    assert seen.has_started


def test_a_bots_plan_is_dropped_if_the_game_moved_on_while_it_thought():
    table = start_game(bots=("easy",))
    while table.state.phase == "setup":
        sweep_now()
        if (table := fresh(table)).state.phase == "setup":
            table = act(table, options(table, table.mover)[0])
    if not table.mover.bot:
        table = pass_turn(table)
    overtaken = []

    def think(seen, until):
        if overtaken:
            return [auto_turns.passing_action(seen.state, seen.mover)]
        with locked(seen.game.pk) as other:  # as by a second sweep, in the same turn
            other.append(0, "bot", {"seat": 0, "do": "begin_combat"}, (other.state, []))
        overtaken.append([EndTurn()])
        return overtaken[0]

    with (
        mock.patch.object(auto_turns, "think", think),
        mock.patch.object(auto_turns, "carry_out", wraps=auto_turns.carry_out) as carry_out,
    ):
        sweep_now()
    assert overtaken
    assert not any(call.args[1] is overtaken[0] for call in carry_out.call_args_list)
    assert log_of(table)[-1] == (0, "end_turn", "bot")
    assert repair.differences(table.game.pk) == []


def test_ending_a_turn_reads_both_players_vacations_in_one_query(clock):
    table, now, hour = take_income(past_setup()), timezone.now(), timedelta(hours=1)
    for player, hours in zip(table.players, (1, 5), strict=True):
        Vacation.objects.create(user=player.user, starts=now, ends=now + hours * hour)
    played = table.players[0].time_played
    clock.shift(3 * hour)
    with CaptureQueriesContext(connection) as queries:
        table = act(table, EndTurn())
    assert sum("games_vacation" in query["sql"] for query in queries) == 1
    assert table.players[0].time_played == played + 2 * hour
    assert table.game.reserve_from == now + 5 * hour + table.game.turn_time


def test_one_step_can_add_a_piece_on_one_island_and_replace_the_base_on_a_later_one():
    table = past_setup()
    first, second = [each for each in table.state.board.islands if each not in table.state.islands][
        :2
    ]
    villages = dict.fromkeys((first, second), Holding(0, base="village"))
    arrange(table, villages, {0: (9, 9, 9, 9, 9)}, phase="building", rolls_left=0)
    act(table, Build("boat", first), Build("city", second))
    assert fresh(table).state.islands[second].base == "city"


def test_chat_leaves_out_the_blocked_even_after_they_have_left():
    table = past_setup(3)
    red, blue, green = table.players
    gone, rude = make_user("gone"), make_user("rude")
    writers = [{"author": each} for each in (red, blue, green)]
    writers += [{"author": red, "former_author": each} for each in (gone, rude)]
    said = [Message.objects.create(game=table.game, text="Hi", **each) for each in writers * 2]
    for blocked in (green.user, rude):
        Block.objects.create(blocker=blue.user, blocked=blocked)
    blue.chat_after = said[0].pk
    heard = [said[n] for n in (8, 6, 5, 3, 1)]
    assert list(chat_for(blue)) == heard
