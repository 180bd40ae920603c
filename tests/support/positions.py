"""Small positions for testing one rule at a time."""

import pytest

from games.engine.board_format import read_board
from games.engine.cards import RESOURCES, cards
from games.engine.dice import ScriptedDice
from games.engine.errors import Refusal
from games.engine.rules import STANDARD_RULES
from games.engine.state import Holding, State
from games.engine.turn import apply

PLENTY = cards(9, 9, 9, 9, 9)


def map_data(lanes, diagonals=()):
    """Lanes as in "ab bc". Island a has number 1 and wood, b 2 and brick, and so on."""
    ids = sorted(set(lanes) - {" "})
    return {
        "islands": [
            {
                "id": key,
                "name": key.upper(),
                "x": 100 * place,
                "y": 0,
                "number": place % 6 + 1,
                "resource": RESOURCES[place % 5],
            }
            for place, key in enumerate(ids)
        ],
        "lanes": [list(lane) for lane in lanes.split()],
        "diagonals": [list(pair) for pair in diagonals],
    }


CHAIN = read_board(map_data("ab bc cd de ef fg", ["ag"]))


def position(seats=2, hand=PLENTY, phase="building", rules=STANDARD_RULES, **holdings):
    """Seat 0 to move on the chain a to g, with its castle on a and seat 1's on g."""
    islands = {"a": Holding(0, castle=True), "g": Holding(1, castle=True), **holdings}
    return State(CHAIN, rules, (hand, *[cards(ore=1)] * (seats - 1)), islands, phase, 0, 1)


def after(state, *actions, dice=(), seat=None):
    script = ScriptedDice(dice)
    for action in actions:
        state, _ = apply(state, state.seat if seat is None else seat, action, script)
    assert not script.unused
    return state


def refusal(state, action, seat=None):
    with pytest.raises(Refusal) as caught:
        apply(state, state.seat if seat is None else seat, action, ScriptedDice([6, 6]))
    return caught.value
