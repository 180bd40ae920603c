"""What dice gave each seat: the chances after them, less the average over all that could fall."""

import random

from games.analysis.judge import Judge, Shares, mixed
from games.analysis.lines import Line
from games.bots.styles import NORMAL
from games.engine.actions import Roll
from games.engine.dice import ScriptedDice
from games.engine.state import State
from games.engine.turn import apply

_FACES = range(1, 7)


def luck_of_roll(judge: Judge, before: State, die: int, fuel: float) -> Shares:
    faces = {face: judge.prospects(_rolled(before, judge.seat, face), fuel) for face in _FACES}
    return _beyond(faces[die], mixed((1 / len(faces), shares) for shares in faces.values()))


def luck_of_attack(judge: Judge, line: Line, outcome: int) -> Shares:
    outcomes = [(odds, judge.after(odds, state)) for odds, state in line.outcomes]
    return _beyond(outcomes[outcome][1], mixed(outcomes))


def _rolled(state: State, seat: int, face: int) -> State:
    """The position after this roll, as if it were the turn's last. Later rolls count apart."""
    state = apply(state, seat, Roll(), ScriptedDice([face]))[0]
    if state.phase == "wild":
        state = apply(state, seat, NORMAL(state, random.Random(0)), ScriptedDice())[0]
    return state._replace(phase="building", rolls_left=0)


def _beyond(actual: Shares, expected: Shares) -> Shares:
    return tuple(got - due for got, due in zip(actual, expected, strict=True))
