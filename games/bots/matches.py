"""Whole games between bots, without a database."""

import random
from collections.abc import Callable, Iterator, Sequence
from functools import partial

from games.bots import choose
from games.engine.actions import Action
from games.engine.dice import seeded_dice
from games.engine.state import State
from games.engine.turn import apply, legal_actions

Chooser = Callable[[State, random.Random], Action]

RANDOM = "random"
LAST_ROUND = 200


def chooser(level: str) -> Chooser:
    return _any_action if level == RANDOM else partial(choose, level)


def play(state: State, players: Sequence[Chooser], rng: random.Random) -> Iterator[State]:
    """The position after each action, until the game or its last round is over."""
    dice = seeded_dice(random.Random(rng.getrandbits(64)))
    while state.seat is not None and state.round <= LAST_ROUND:
        state = apply(state, state.seat, players[state.seat](state, rng), dice)[0]
        yield state


def _any_action(state: State, rng: random.Random) -> Action:
    return rng.choice(legal_actions(state))
