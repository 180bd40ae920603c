"""A line: what the mover does until the turn ends or dice must fall."""

import random
from collections.abc import Callable
from typing import NamedTuple

from games.bots.suggestions import suggested_step
from games.engine.actions import Action, Attack, EndTurn
from games.engine.combat import THROWS, chances, defender_of
from games.engine.dice import ScriptedDice
from games.engine.state import State
from games.engine.turn import apply

Chooser = Callable[[State, random.Random], Action]

LONGEST = 80
_WINNING_DICE, _LOSING_DICE = (6, 1), (1, 6)


class Line(NamedTuple):
    actions: tuple[Action, ...]
    last: State  # before the last action
    outcomes: tuple[tuple[float, State], ...]  # with their odds; a won attack comes first


def line_ending(actions: tuple[Action, ...], last: State) -> Line:
    """A line from its actions. `last` is the position in which the last of them is taken."""
    assert last.seat is not None
    action = actions[-1]
    odds = odds_of(last, action)
    throws = ((odds, _WINNING_DICE), (1 - odds, _LOSING_DICE))
    outcomes = tuple(
        (share, apply(last, last.seat, action, ScriptedDice(dice))[0])
        for share, dice in throws
        if share
    )
    return Line(actions, last, outcomes)


def line_by(chooser: Chooser, state: State) -> Line | None:
    """The line that this player would take. None if it is too long to weigh."""
    seat, rng = state.seat, random.Random(0)
    actions: tuple[Action, ...] = ()
    while len(actions) < LONGEST:
        actions = (*actions, chooser(state, rng))
        line = line_ending(actions, state)
        state = line.outcomes[0][1]
        if needs_dice(line.last, actions[-1]) or state.seat != seat:
            return line
    return None


def as_suggested() -> Chooser:
    """A player who takes every suggestion. It serves for one line only."""
    step: list[Action] = []

    def choose(state: State, rng: random.Random) -> Action:
        if not step:
            step.extend(action for _, action in suggested_step(state))
        return step.pop(0)

    return choose


def end_at_once(state: State, rng: random.Random) -> Action:
    return EndTurn()


def needs_dice(state: State, action: Action) -> bool:
    if not isinstance(action, Attack):
        return False
    return state.rules.combat_table.of(defender_of(state.islands[action.target])) is not None


def odds_of(state: State, action: Action) -> float:
    if not isinstance(action, Attack):
        return 1.0
    return chances(action.army, defender_of(state.islands[action.target]), state.rules) / THROWS
