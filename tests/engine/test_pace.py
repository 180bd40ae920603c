import random

import pytest

from games import bots
from games.bots.matches import chooser, play
from games.engine.actions import EndTurn, PickWild, Resign, Roll
from games.engine.dice import ScriptedDice
from games.engine.errors import Refusal
from games.engine.position import position_to_json
from games.engine.rules import house_rules_to_json, new_games_rules, read_rules
from games.engine.setup import new_game
from games.engine.turn import apply, legal_actions
from games.maps import built_in_maps

WORLD = built_in_maps()["known-world"]


def after(state, action, *dice):
    return apply(state, state.seat, action, ScriptedDice(dice))[0]


def first_turn(rules, seats=2):
    state = new_game(WORLD, seats, rules)
    while state.phase == "setup":
        state = after(state, legal_actions(state)[0])
    return state


@pytest.mark.parametrize(("rolls", "thrown"), [(1, [1, 1, 1]), (2, [1, 2, 2]), (3, [2, 3, 3])])
def test_only_the_first_turn_of_all_has_a_roll_fewer(rolls, thrown):
    state = first_turn(read_rules({"rolls": rolls}, 2))
    for count in thrown:
        for left in range(count, 0, -1):
            assert (state.phase, position_to_json(state)["rolls_left"]) == ("income", left)
            state = after(state, Roll(), 1)
        assert (state.phase, state.rolls_left) == ("building", 0)
        state = after(state, EndTurn())


def test_a_wild_card_is_picked_before_the_next_roll():
    state = after(first_turn(new_games_rules({"rolls": 3})), Roll(), 6)
    assert (state.phase, state.rolls_left) == ("wild", 1)
    with pytest.raises(Refusal, match="Pick your wild card first"):
        after(state, Roll(), 1)
    state = after(state, PickWild("ore"))
    with pytest.raises(Refusal, match="last roll first"):
        after(state, EndTurn())
    assert after(after(state, Roll(), 6), PickWild("ore")).phase == "building"


def test_resigning_leaves_no_rolls_behind():
    rules = new_games_rules({"rolls": 3})
    assert after(first_turn(rules), Resign()).rolls_left == 0
    assert after(first_turn(rules, 3), Resign()).rolls_left == 3


def test_only_several_rolls_make_version_2_and_version_1_ignores_the_key():
    assert [new_games_rules({"rolls": rolls}).version for rolls in (None, 1, 2, 3)] == [1, 1, 2, 2]
    assert house_rules_to_json(new_games_rules({"rolls": 1})) == {}
    assert read_rules({"rolls": "many"}, 1) == read_rules(None)
    assert "rolls_left" not in position_to_json(first_turn(read_rules(None)))


@pytest.mark.parametrize("level", bots.LEVELS)
def test_bots_play_a_swift_game(level):
    start = new_game(WORLD, 2, new_games_rules({"rolls": 3, "round_limit": 5}))
    *_, last = play(start, [chooser(level)] * 2, random.Random(1))
    assert last.phase == "over"
    assert sum(held.base is not None for held in last.islands.values()) > 3
