"""Whole games between bots, without a database."""

import random
from collections.abc import Callable, Iterator, Sequence
from functools import partial

from games.bots import choose
from games.engine.actions import Action
from games.engine.dice import seeded_dice
from games.engine.events import MoveResult
from games.engine.state import State
from games.engine.turn import apply, options

Chooser = Callable[[State, random.Random], Action]

RANDOM = "random"
LAST_ROUND = 200


def chooser(level: str) -> Chooser:
    return _any_action if level == RANDOM else partial(choose, level)


def play(state: State, players: Sequence[Chooser], rng: random.Random) -> Iterator[State]:
    """The position after each action, until the game or its last round is over."""
    return (position for position, _ in moves(state, players, rng, dice_source(rng)))


def dice_source(rng: random.Random) -> random.Random:
    """The dice have a generator of their own, so that a bot's choices don't shift them."""
    return random.Random(rng.getrandbits(64))


def moves(
    state: State, players: Sequence[Chooser], rng: random.Random, dice_rng: random.Random
) -> Iterator[MoveResult]:
    dice = seeded_dice(dice_rng)
    while state.seat is not None and state.round <= LAST_ROUND:
        result = apply(state, state.seat, players[state.seat](state, rng), dice)
        state = result[0]
        yield result


def _any_action(state: State, rng: random.Random) -> Action:
    return rng.choice(options(state))
