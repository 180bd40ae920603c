"""A turn as its player's decisions: the stretches between one throw of dice and the next."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from games.analysis.judge import Judge, Weighed, scale_of
from games.analysis.lines import Line, line_ending, needs_dice
from games.engine.actions import Action, Resign, Trade
from games.engine.records import Step
from games.engine.state import State


class Decision(NamedTuple):
    first: int  # its first action, counting from the turn's
    state: State
    line: Line
    won: bool  # whether its last action, if an attack, was

    @property
    def outcome(self) -> int:
        """The index of the line's outcome that came about."""
        return 0 if self.won else -1


class Verdict(NamedTuple):
    decision: Decision
    played: Weighed
    best: Weighed
    cost: float

    @property
    def is_as_advised(self) -> bool:
        return _alike(self.decision.line, self.best.line)


def decisions_in(state: State, steps: Iterable[Step]) -> Iterator[Decision]:
    """The completed decisions in these steps. A rival's action starts a decision afresh."""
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


def verdicts_on(judge: Judge, decisions: Iterable[Decision], most_work: int) -> Iterator[Verdict]:
    """Judges each decision.

    Stops early if the turn is too much work. Nobody is blamed for doing as the site advises.
    """
    advised: Weighed | None = None  # what the better turn goes on with, while it is followed
    for decision in decisions:
        if advised and _alike(decision.line, advised.line):
            verdict = Verdict(decision, advised, advised, 0.0)
        elif judge.work * scale_of(decision.state) > most_work:
            return
        else:
            verdict = _verdict_on(judge, decision)
        yield verdict
        advised = verdict.best.sequels[decision.outcome] if verdict.is_as_advised else None


def _verdict_on(judge: Judge, decision: Decision) -> Verdict:
    played = judge.weigh(decision.line)
    best = judge.best(decision.state) or played
    cost = max(0.0, best.shares[judge.seat] - played.shares[judge.seat])
    if cost and _alike(decision.line, judge.suggested(decision.state)):
        cost = 0.0
    return Verdict(decision, played, best, cost)


def _alike(line: Line, other: Line | None) -> bool:
    """Whether two lines lead to the same positions, whatever their order or their sailing."""
    return other is not None and line.outcomes == other.outcomes


def _is_a_choice(state: State, step: Step) -> bool:
    if state.phase == "income" or (state.phase == "wild" and state.rolls_left):
        return False
    if isinstance(step.action, Trade):
        return state.seat in (step.seat, step.action.partner)
    return not isinstance(step.action, Resign)
