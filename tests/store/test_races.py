"""Requests that arrive together, each on a database connection of its own."""

import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import pytest
from django.db import connection

from games.engine.actions import EndTurn, Roll
from games.engine.cards import cards
from games.engine.errors import Refusal
from games.lobby import handovers, hosting, seating
from games.models import Game
from games.models.setup import Setup
from games.play import moves, offers
from games.play.clocks import timeouts
from games.staff import repair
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
    assert sum(together(*[lambda: moves.move(game.pk, user, game.seq, [Roll()])] * 4)) == 1
    assert log_of(table, game.seq) == [(0, "roll", "player")]
    assert repair.differences(game.pk) == []


def test_the_last_seat_goes_to_one_of_those_racing_for_it():
    game = seating.create_game(make_user("red"), Setup()).game
    users = [make_user(name) for name in ("blue", "gold", "green")]
    assert sum(together(*[lambda user=user: seating.join(game.pk, user) for user in users])) == 1
    assert game.players.count() == 2


def test_the_last_seat_goes_to_a_person_or_a_bot_or_is_dropped():
    red, gold = make_user("red"), make_user("gold")
    game_id = seating.create_game(red, Setup(seats=3)).game.pk
    table = seating.join(game_id, make_user("blue"))
    went_through = together(
        lambda: seating.join(game_id, gold),
        lambda: hosting.add_bot(game_id, red, "easy"),
        lambda: hosting.start_now(game_id, red, players=2),
    )
    table = fresh(table)
    assert (sum(went_through), len(table.players)) == (1, table.game.seats)
    assert repair.differences(game_id) == []


def test_a_stand_ins_seat_goes_to_its_player_or_to_the_newcomer():
    table, ada = past_setup(3), make_user("ada")
    game_id, (red, *others) = table.game.pk, [player.user for player in table.players]
    table.game.players.filter(user=red).update(stood_in=True)
    assert all(together(*[lambda user=user: handovers.agree(game_id, user, 0) for user in others]))
    key = fresh(table).game.handover["key"]

    def take():
        with suppress(Game.DoesNotExist):
            handovers.take(game_id, ada, key)

    came_back = together(lambda: timeouts.take_seat_back(game_id, red), take)[0]
    table = fresh(table)
    assert (table.players[0].user, table.game.rated) == ((red, True) if came_back else (ada, False))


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
            moves.move(game.pk, user, game.seq, [EndTurn()])

        in_time = together(end_turn, sweep_now, sweep_now)[0]
        assert log_of(table, game.seq) == [(0, "end_turn", "player" if in_time else "clock")]
        assert fresh(table).players[0].missed_turns == (not in_time)
