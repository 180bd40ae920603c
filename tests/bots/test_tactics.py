import random
from dataclasses import replace
from itertools import islice, product

import pytest

from games.bots import choose
from games.bots.budget import after_paying, most_villages
from games.bots.hard.search import Search
from games.bots.matches import chooser, play
from games.bots.moves import attacks, bought, lost, purchases, won
from games.bots.position import Fleet, position_of, realm_of
from games.bots.routes import breakthrough, strike
from games.bots.rule_numbers import numbers_of
from games.bots.steps import step_towards
from games.bots.styles import Style
from games.engine.actions import Attack, BankTrade, Build, Upgrade
from games.engine.cards import cards, gain, minus
from games.engine.dice import ScriptedDice
from games.engine.rules import Rules
from games.engine.setup import new_game
from games.engine.state import Holding
from games.engine.territory import territory_of
from games.engine.trading import bank_plan
from games.engine.turn import apply
from games.maps import built_in_maps
from tests.support.positions import position

VILLAGE, THEIRS = Holding(0, base="village"), Holding(1, base="village")
CAMP = Holding(0, base="village", boats=1, armies=(0,))


def lucky_turn(level, state):
    actions = []
    while state.seat == 0:
        actions.append(choose(level, state, random.Random(1)))
        state, _ = apply(state, 0, actions[-1], ScriptedDice([6, 1]))
    return state, actions


class Waverer(Style):
    """Attacks while it holds c, which it has just conquered. Otherwise it posts its boat there."""

    def move(self, position, horizon):
        return attacks(position)[0] if position.conquered else None

    def posts(self, position, horizon):
        return [Fleet(0b100, 1, (0, 0, 0)), Fleet(0b1000, 0, (1, 0, 0))]


def test_a_bot_does_not_sail_to_and_from_a_conquered_island_for_ever():
    ours = {"b": VILLAGE, "c": Holding(0, boats=1), "d": CAMP._replace(boats=0)}
    state = position(phase="combat", e=THEIRS, **ours)._replace(conquered=frozenset("c"))
    turn = islice(play(state, [Waverer()] * 2, random.Random(1)), 2)
    assert [each.seat for each in turn] == [0, 1]


@pytest.mark.parametrize("level", ["normal", "hard"])
class TestBothSeriousLevels:
    def test_strikes_across_several_islands_for_the_castle(self, level):
        state = position(hand=cards(3, 3, 2, 3, 3), b=VILLAGE, c=CAMP, e=THEIRS, f=THEIRS)
        assert lucky_turn(level, state)[0].winner == 0

    def test_fetches_an_army_from_behind_and_upgrades_it_before_attacking(self, level):
        ours = {"b": Holding(0, armies=(0,)), "c": VILLAGE._replace(boats=1)}
        state = position(hand=cards(wool=1), d=VILLAGE, e=VILLAGE, f=VILLAGE, **ours)
        assert Attack("f", "g", 1) in lucky_turn(level, state)[1]

    def test_trades_with_the_bank_when_it_has_plenty_of_one_thing(self, level):
        _, actions = lucky_turn(level, position(hand=cards(ore=14)))
        assert {BankTrade, Build} <= set(map(type, actions))

    def test_picks_the_wild_card_that_buys_a_village(self, level):
        state = position(hand=cards(wood=1), phase="wild", a=Holding(0, castle=True, boats=1))
        assert choose(level, state, random.Random(1)).resource == "brick"

    def test_takes_islands_on_the_last_turn_of_a_round_limit(self, level):
        state = position(hand=cards(2, 2), rules=Rules(round_limit=5), b=CAMP, e=THEIRS, f=THEIRS)
        state, _ = lucky_turn(level, state._replace(round=5))
        assert sum(held.owned for held in state.held_by(0).values()) == 4


def test_hard_completes_a_conquest_rather_than_gamble_on_the_castle():
    state = position(hand=cards(1, 1), b=VILLAGE, c=VILLAGE, d=VILLAGE, e=CAMP)
    assert lucky_turn("hard", state)[0].won_by == "conquest"


def test_the_chance_of_a_strike_counts_villages_on_the_way_and_armies_to_buy():
    state = position(hand=cards(1, 1, 1, 0, 1), b=VILLAGE, c=VILLAGE, d=VILLAGE, e=CAMP)
    assert strike(position_of(state, 0))[0] == pytest.approx(1 - (30 / 36) ** 2)
    assert strike(position_of(state.with_hand(0, cards(wood=1)), 0)) == (0, None)


def test_an_army_that_wins_fights_on():
    assert breakthrough((0, 1, 0), ("village", "castle"), numbers_of(Rules())) == pytest.approx(
        33 / 36 * 10 / 36
    )


def test_the_search_weighs_every_outcome_of_a_fight():
    state = position(hand=cards(wool=1), f=CAMP._replace(armies=(0, 0)))
    value, move = Search(lambda later: float(not later.rivals)).best(position_of(state, 0), 500)
    assert value == pytest.approx(1 - 26 / 36 * 30 / 36)
    assert (move.kind, move.level) == ("army", 1)


def test_bots_reckon_the_bank_as_the_engine_does():
    numbers = numbers_of(Rules())
    for hand in product((0, 1, 2, 5), repeat=5):
        for price in (cards(1, 1), cards(wool=3, ore=1)):
            plan, left = bank_plan(hand, price, 2), hand
            for trade in plan or ():
                left = gain(gain(left, trade.give, -2), trade.get)
            assert after_paying(hand, price, numbers) == (
                None if plan is None else minus(left, price)
            )


def test_every_move_has_the_effect_that_the_bots_expect():
    rng, kinds = random.Random(1), set()
    start = new_game(built_in_maps()["known-world"], 3, Rules(round_limit=45))
    states = list(play(start, [chooser("random"), chooser("easy"), chooser("random")], rng))
    for state in [state for state in states if state.phase in ("building", "combat")][::12]:
        seat = state.seat
        state = state.with_hand(seat, cards(1, 4, 0, 3, 1))
        before = position_of(state, seat)
        for move, dice in product(purchases(before) + attacks(before), ([6, 1], [1, 6])):
            now, action = state, None
            while not isinstance(action, Build | Upgrade | Attack):
                action = step_towards(now, realm_of(now, seat), position_of(now, seat), move)
                now, events = apply(now, seat, action, ScriptedDice(dice))
            effect = (won if events[0]["won"] else lost) if move.target else bought
            assert position_of(now, seat)[:5] == effect(before, move)[:5]
            kinds.add(move.kind)
    assert len(kinds) == 6


@pytest.mark.parametrize(("map_id", "seats"), [("three-crowns", 3), ("four-winds", 4)])
def test_hard_bots_spread_evenly_over_a_symmetric_map(map_id, seats):
    board = built_in_maps()[map_id]
    game = play(new_game(board, seats), [chooser("hard")] * seats, random.Random(1))
    castles = next(state for state in game if state.phase != "setup").islands
    rooms = {
        tuple(sorted(board.distances_from(one)[other] for other in castles)) for one in castles
    }
    assert [room[1] for room in rooms] == [4]


def test_what_is_remembered_of_one_position_is_not_taken_for_another():
    board = built_in_maps()["known-world"]
    mirrored = replace(board, islands=dict(reversed(board.islands.items())))
    first, *_, last = board.islands
    state = new_game(board, 2).with_holdings({first: Holding(0, True), last: Holding(1, True)})
    twin = state._replace(board=mirrored)
    assert [realm_of(each, 0).land.castle for each in (state, twin)] == [
        1,
        1 << len(board.islands) - 1,
    ]
    assert realm_of(twin.with_hand(0, (9, 0, 0, 0, 0)), 0).hand == (9, 0, 0, 0, 0)
    assert [territory_of(state, seat).owned for seat in (0, 1)] == [(first,), (last,)]
    assert territory_of(twin, 1).board is mirrored


def test_a_strike_counts_villages_after_its_boat_and_army():
    numbers, costs = numbers_of(Rules()), Rules().costs
    counts = [
        most_villages(costs, (3, 2, 2, 1, 1), has_boat, has_army, numbers)
        for has_boat, has_army in product((False, True), repeat=2)
    ]
    assert counts == [2, 2, 2, 3]
    assert most_villages(costs, (1, 1, 0, 0, 0), False, True, numbers) == -1
