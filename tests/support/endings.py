"""A game for each way of ending. Red, blue and gold sit in that order, after any bots."""

from unittest import mock

from games import bots
from games.engine.actions import Attack, BeginCombat, Resign
from games.engine.rules import read_rules
from games.engine.state import Holding
from games.engine.turn import legal_actions
from games.models import Actor
from games.play import moves, votes
from games.play.clocks import timeouts
from games.play.legal_moves import options
from games.staff import actions
from games.store.locking import locked
from tests.support.games import (
    act,
    all_have_played,
    arrange,
    fresh,
    load_dice,
    make_user,
    pass_turn,
    past_setup,
    recorded_game,
    run_out_of_time,
    start_game,
    sweep_now,
)


def peaceful_bots():
    return mock.patch.object(bots, "choose", lambda level, state, rng: legal_actions(state)[-1])


def resign(table, *names):
    for name in names:
        table = act(table, Resign(), user=make_user(name))
    return table


def play_until(done, table, clock, away=()):
    """Those `away` let their time run out, and the others pass their turns."""
    while not done(table := fresh(table)):
        if table.game.autopilot:
            sweep_now()
        elif table.mover.name in away:
            run_out_of_time(table, clock)
        elif table.state.phase == "setup":
            act(table, options(table, table.mover)[0])
        else:
            pass_turn(table)
    return table


def is_over(table):
    return table.game.is_over


def is_set_up(table):
    return table.state.phase != "setup" and not table.game.autopilot


def storm_castle(table, attacker, defender):
    held = fresh(table).state.held_by(defender)
    castle = next(island for island in held if held[island].castle)
    state = fresh(table).state
    camp = next(each for each in state.board.neighbours[castle] if each not in state.islands)
    army = Holding(attacker, base="village", boats=1, armies=(2,))
    arrange(table, {camp: army}, seat=attacker, phase="building")
    load_dice(table, 6, 1)
    with locked(table.game.pk) as table:
        player = table.players[attacker]
        for action in (BeginCombat(), Attack(camp, castle, 2)):
            moves.perform(table, player, action, Actor.BOT if player.bot else Actor.PLAYER)
    return table


def deserted(clock, **setup):
    """Red has placed a castle, missed three turns and lost the seat to a stand-in."""
    table = all_have_played(past_setup(3, **setup))
    return play_until(lambda table: table.players[0].stood_in, table, clock, ["red"])


def returned(clock, turns):
    table = timeouts.take_seat_back(deserted(clock).game.pk, make_user("red"))
    return play_until(lambda table: table.players[0].turns_played > turns, table, clock)


def castle_taken(clock):
    return storm_castle(all_have_played(past_setup()), 0, 1)


def conquest(clock):
    return recorded_game("conquest")


def round_limit(clock):
    return recorded_game("round-limit")


def resignation(clock):
    return resign(all_have_played(past_setup()), "blue")


def forfeit(clock):
    return play_until(is_over, all_have_played(past_setup()), clock, ["blue"])


def suspension(clock):
    table = all_have_played(past_setup())
    keeper, blue = make_user("keeper", is_staff=True), make_user("blue")
    actions.suspend(keeper, blue, "Spam")
    actions.reinstate(keeper, blue, "A mistake")
    return fresh(table)


def stand_in_wins(clock):
    return resign(deserted(clock), "gold", "blue")


def stand_in_wins_at_the_round_limit(clock):
    table = deserted(clock, rules=read_rules({"round_limit": 5}))
    free = [each for each in table.state.board.islands if each not in table.state.islands]
    # Islands decide every place, so that the cards which the dice brought can't.
    villages = {
        island: Holding(seat, base="village") for island, seat in zip(free, (0, 0, 1), strict=False)
    }
    return play_until(is_over, arrange(table, villages), clock)


def back_for_half(clock):
    return resign(returned(clock, turns=2), "gold", "blue")


def back_for_less(clock):
    return resign(returned(clock, turns=1), "gold", "blue")


def back_and_second(clock):
    return resign(returned(clock, turns=2), "gold", "red")


def never_moved(clock):
    return play_until(is_over, start_game(), clock, ["blue"])


def one_of_three_never_moved(clock):
    table = start_game(3, stand_ins=False)
    return resign(play_until(lambda table: table.state.out, table, clock, ["gold"]), "blue")


def lost_to_bots(clock):
    table = play_until(is_set_up, start_game(4, bots=("easy",) * 3), clock)
    return storm_castle(all_have_played(table), 0, 3)


def resigned_to_bots(clock):
    table = play_until(is_set_up, start_game(3, bots=("easy",) * 2), clock)
    return resign(all_have_played(table), "red")


def everyone_left(clock):
    return play_until(is_over, past_setup(), clock, ["red", "blue"])


def called_off(clock):
    table = past_setup()
    for player in table.players:
        table = votes.vote_to_call_off(table.game.pk, player.user)
    return table


def ended_by_staff(clock):
    table = past_setup()
    actions.abandon_game(make_user("keeper", is_staff=True), table.game.pk, "Stuck")
    return fresh(table)
