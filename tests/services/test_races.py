"""Requests that arrive together, each on a database connection of its own."""

import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection

from games.engine.actions import EndTurn, Roll
from games.engine.cards import cards
from games.engine.errors import Refusal
from games.services import lobby, offers, play, repair
from tests.support.games import (
    fresh,
    log_of,
    make_user,
    past_setup,
    sweep_now,
    take_income,
)

pytestmark = pytest.mark.django_db(transaction=True)


def together(*calls):
    """Whether each call went through."""
    gate = threading.Barrier(len(calls))

    def run(call):
        try:
            connection.ensure_connection()
            gate.wait()
            call()
        except Refusal:
            return False
        finally:
            connection.close()
        return True

    with ThreadPoolExecutor(len(calls)) as pool:
        return list(pool.map(run, calls))


def test_racing_copies_of_a_move_apply_once():
    table = past_setup()
    game, user = table.game, table.mover.user
    assert sum(together(*[lambda: play.move(game.pk, user, game.seq, [Roll()])] * 4)) == 1
    assert log_of(table, game.seq) == [(0, "roll", "player")]
    assert repair.differences(game.pk) == []


def test_the_last_seat_goes_to_one_of_those_racing_for_it():
    game = lobby.create_game(make_user("red"), lobby.Setup()).game
    users = [make_user(name) for name in ("blue", "gold", "green")]
    assert sum(together(*[lambda user=user: lobby.join(game.pk, user) for user in users])) == 1
    assert game.players.count() == 2


def test_an_offer_to_all_goes_to_one_of_those_racing_for_it():
    table = past_setup(3)
    game_id, (red, *others) = table.game.pk, [player.user for player in table.players]
    _, offer = offers.make(game_id, red, cards(wood=1), cards(ore=1))
    calls = [lambda user=user: offers.accept(game_id, user, offer.pk) for user in others]
    assert sum(together(*calls)) == 1
    assert fresh(table).state.hands[0] == cards(0, 1, 1, 1, 2)


def test_a_late_move_and_two_sweeps_end_the_turn_once(clock):
    for _ in range(5):
        table = take_income(past_setup(stand_ins=False))
        game, user = table.game, table.mover.user
        clock.move_to(game.deadline, tick=False)

        def end_turn(game=game, user=user):
            play.move(game.pk, user, game.seq, [EndTurn()])

        in_time = together(end_turn, sweep_now, sweep_now)[0]
        assert log_of(table, game.seq) == [(0, "end_turn", "player" if in_time else "clock")]
        assert fresh(table).players[0].missed_turns == (not in_time)
