"""A turn as its player's decisions: the stretches between one throw of dice and the next."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from games._review.judge import Judge, Weighed
from games._review.lines import Line, line_ending, needs_dice
from games.engine.actions import Action, Resign, Trade
from games.engine.records import Step
from games.engine.state import State


class Decision(NamedTuple):
    first: int  # its first action, counting from the turn's
    state: State
    line: Line
    won: bool  # whether its last action, if an attack, was


class Verdict(NamedTuple):
    decision: Decision
    best: Weighed
    cost: float


def decisions_in(state: State, steps: Iterable[Step]) -> Iterator[Decision]:
    """Those that were seen through. What rivals do meanwhile starts a decision afresh."""
    seat, start, first = state.seat, state, 0
    actions: list[Action] = []
    for index, step in enumerate(steps):
        if not actions:
            start, first = state, index
        if _is_a_choice(state, step):
            actions.append(step.action)
            if needs_dice(state, step.action) or step.state.seat != seat:
                won = any(event["kind"] == "attacked" and event["won"] for event in step.events)
                yield Decision(first, start, line_ending(tuple(actions), state), won)
                actions = []
        else:
            actions = []
        state = step.state
        if state.seat != seat:
            return


def verdict_on(judge: Judge, decision: Decision) -> Verdict:
    played = judge.weigh(decision.line)
    best = judge.best(decision.state) or played
    cost = max(0.0, best.shares[judge.seat] - played.shares[judge.seat])
    # Nobody is blamed for doing as the site itself advises.
    return Verdict(decision, best, 0.0 if cost and _is_as_suggested(judge, decision) else cost)


def _is_as_suggested(judge: Judge, decision: Decision) -> bool:
    """By where it leads, so the same purchases count in another order or with other sailing."""
    line = judge.suggested(decision.state)
    return line is not None and line.outcomes == decision.line.outcomes


def _is_a_choice(state: State, step: Step) -> bool:
    if state.phase == "income" or (state.phase == "wild" and state.rolls_left):
        return False
    if isinstance(step.action, Trade):
        return state.seat in (step.seat, step.action.partner)
    return not isinstance(step.action, Resign)
