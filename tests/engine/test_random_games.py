"""Whole seeded games, checking at every step what must always hold."""

import copy
import itertools
import json
import random

import pytest

from games.engine import actions
from games.engine.action_format import action_to_json, read_action
from games.engine.board_format import read_board
from games.engine.cards import RESOURCES, cards
from games.engine.dice import seeded_dice
from games.engine.errors import Refusal
from games.engine.position import changes_between, fold
from games.engine.rules import read_rules
from games.engine.setup import new_game
from games.engine.turn import apply, legal_actions
from games.maps import built_in_maps
from tests.support.positions import map_data

SMALL = read_board(map_data("ab bc cd de ef fg gh ha ac eg bi fi", ["ae", "cg"]))
CHEAP = {"village": {"wood": 1}, "army": {"ore": 1}, "upgrade2": {"brick": 2}}


def conceivable(state):
    ids, mine = list(state.board.islands), list(state.held_by(state.seat))
    sources = {*mine, ids[0], ids[-1]}
    armies = {level for island in mine for level in state.islands[island].armies}
    loads = {(), (0,), (0, 0), (2,), tuple(sorted(armies))}
    yield from (actions.Roll(), actions.BeginCombat(), actions.EndTurn())
    yield from map(actions.PlaceCastle, ids)
    yield from map(actions.PickWild, RESOURCES)
    for kind, fields in {
        actions.Build: (actions.PIECE_KINDS, ids),
        actions.Upgrade: (ids, range(3)),
        actions.BankTrade: (RESOURCES, RESOURCES),
        actions.Sail: (sources, ids, loads),
        actions.Attack: (sources, ids, range(3)),
    }.items():
        yield from itertools.starmap(kind, itertools.product(*fields))


def check_listing(state, legal):
    """Each listed action is accepted; each other is refused, with no die drawn."""
    untouched, listed = copy.deepcopy(state[1:]), set(legal)
    assert len(listed) == len(legal)
    for action in listed:
        apply(state, state.seat, action, lambda: 3)
    for action in set(conceivable(state)) - listed:
        try:
            apply(state, state.seat, action, pytest.fail)
        except Refusal:
            continue
        pytest.fail(f"{action} is accepted but not listed")
    for action in legal[-3:]:
        with pytest.raises(Refusal):
            apply(state, (state.seat + 1) % len(state.hands), action, pytest.fail)
    assert state[1:] == untouched
    assert legal == legal_actions(state._replace(islands=dict(state.islands)))


def check_position(state):
    assert min(map(min, state.hands)) >= 0
    for seat in range(len(state.hands)):
        held = state.held_by(seat).values()
        armies = [level for each in held for level in each.armies]
        assert armies.count(1) <= 3
        assert armies.count(2) <= 1
        if seat in state.out:
            assert (list(held), sum(state.hands[seat])) == ([], 0)
        elif state.phase != "setup":
            assert sum(each.castle for each in held) == 1
        for each in held:
            assert each.owned or each.boats or each.armies
            assert each.boats >= 0
            assert list(each.armies) == sorted(each.armies)
            assert not each.defense or (each.base and not each.castle)


def choose(state, legal, rng):
    """By kind first, or nearly every move would be a sailing; now and then from a waiting seat."""
    seat, partner = rng.sample(state.seats_in, 2)
    if state.phase != "setup" and rng.random() < 0.0005:
        return seat, actions.Resign()
    if (
        state.phase != "setup"
        and rng.random() < 0.05
        and state.hands[seat][0]
        and state.hands[partner][4]
    ):
        return seat, actions.Trade(partner, cards(wood=1), cards(ore=1))
    kind = type(rng.choice(list({type(action): action for action in legal}.values())))
    return state.seat, rng.choice([action for action in legal if type(action) is kind])


@pytest.mark.parametrize("seed", range(12))
def test_a_random_game(seed):
    rng = random.Random(seed)
    board = SMALL if seed % 4 else built_in_maps()["known-world"]
    rules = read_rules({"round_limit": 60, "costs": CHEAP if seed % 2 else {}})
    state, dice = new_game(board, 2 + seed % 3, rules), seeded_dice(rng)
    while state.seat is not None:
        legal = legal_actions(state)
        assert legal
        if state.round < 3 or rng.random() < 0.15:
            check_listing(state, legal)
        seat, action = choose(state, legal, rng)
        assert read_action(json.loads(json.dumps(action_to_json(action)))) == action
        before, (state, events) = state, apply(state, seat, action, dice)
        assert json.loads(json.dumps(events)) == events != []
        assert fold(before, json.loads(json.dumps(changes_between(before, state)))) == state
        check_position(state)
    assert state.winner in state.seats_in
    assert legal_actions(state) == []
