"""A record's review, a turn at a time."""

from collections import deque
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from games.analysis.advice import answer_of, why_better
from games.analysis.decisions import Verdict, decisions_in, verdicts_on
from games.analysis.judge import Judge, scale_of
from games.analysis.luck import luck_of_attack, luck_of_roll
from games.analysis.results import (
    LEAST_MISTAKE,
    Mistake,
    Review,
    TurnReport,
    moves_by_stand_ins,
    summarise,
    without_stand_ins,
)
from games.bots.chances import chances
from games.engine.actions import Roll
from games.engine.records import Record, Step, entry_to_json, replay
from games.engine.state import State

# Limits count work, never seconds, so that a busy machine writes the same review.
_MOST_JUDGED = 400  # the last turns, on a map of ordinary size
_MOST_CHARTED = 200  # of the turns before those
_TURN_WORK = 12_000
_ROLL_FUEL = 3.0


class _Turn(NamedTuple):
    first: int
    end: int
    state: State


class Reviewer:
    """Reviews a record, a turn at a time.

    Replays the record, which may raise BadRecord. Each turn's report depends on it alone.
    """

    def __init__(self, record: Record, every_turn: bool = False) -> None:
        self._record = record
        self._scale = scale_of(record.start)
        judged: deque[_Turn] = deque()
        charted: list[_Turn] = []
        stride = 1
        for number, turn in enumerate(_turns(record), start=-int(_MOST_JUDGED / self._scale)):
            judged.append(turn)
            if number >= 0:
                earlier = judged.popleft()
                charted += [earlier] * (number % stride == 0)
                if len(charted) > _MOST_CHARTED and not every_turn:
                    charted, stride = charted[::2], stride * 2
        self._turns, self._first_judged = [*charted, *judged], len(charted)
        self.total = len(self._turns)

    def report(self, number: int) -> TurnReport:
        """The report on one turn. `number` is below `total`."""
        first, end, state = self._turns[number]
        assert state.seat is not None
        report: TurnReport = {
            "action": first,
            "seat": state.seat,
            "round": state.round,
            "chances": list(chances(state)),
            "judged": number >= self._first_judged,
            "luck": [0.0] * len(state.hands),
            "cost": 0.0,
            "mistake": None,
        }
        if report["judged"]:
            turn = Record(self._record.players, state, self._record.actions[first:end])
            self._judge(report, turn)
        return report

    def _judge(self, report: TurnReport, turn: Record) -> None:
        judge, before = Judge(report["seat"]), turn.start
        luck = []
        for step in replay(turn):
            if isinstance(step.action, Roll):
                fuel = _ROLL_FUEL / self._scale
                luck.append(luck_of_roll(judge, before, step.dice[0], fuel))
            before = step.state
        judge.work = 0
        verdicts = list(verdicts_on(judge, decisions_in(turn.start, replay(turn)), _TURN_WORK))
        decisions = [verdict.decision for verdict in verdicts]
        luck += [luck_of_attack(judge, each.line, each.outcome) for each in decisions]
        if luck:
            report["luck"] = [round(sum(seat), 4) for seat in zip(*luck, strict=True)]
        # One chance may be missed again after each attack, but can't be lost more than once.
        most = max((verdict.best.shares[judge.seat] for verdict in verdicts), default=0.0)
        report["cost"] = round(min(most, sum(verdict.cost for verdict in verdicts)), 4)
        worst = max(verdicts, key=lambda verdict: verdict.cost, default=None)
        if worst and worst.cost >= LEAST_MISTAKE:
            report["mistake"] = _mistake(judge.seat, worst, turn, report["action"])


def review(record: Record) -> Review:
    """A whole review, with the chances at every turn, however long the game."""
    reviewer = Reviewer(record, every_turn=True)
    turns = [reviewer.report(number) for number in range(reviewer.total)]
    turns = without_stand_ins(turns, moves_by_stand_ins(record.actions))
    return summarise(turns, len(record.players))


def _turns(record: Record) -> Iterator[_Turn]:
    """A turn that has begun counts, even with nothing done in it."""
    first, start = 0, record.start
    for done, step in enumerate(replay(record), start=1):
        state = step.state
        if (state.seat, state.round) != (start.seat, start.round):
            if start.phase != "setup":
                yield _Turn(first, done, start)
            first, start = done, state
    if start.phase not in ("setup", "over"):
        yield _Turn(first, len(record.actions), start)


def _mistake(seat: int, verdict: Verdict, turn: Record, offset: int) -> Mistake:
    decision, _, best, cost = verdict
    rest: Iterator[Step] = replay(
        replace(turn, start=decision.state, actions=turn.actions[decision.first :])
    )
    return {
        "action": offset + decision.first,
        "seat": seat,
        "round": decision.state.round,
        "lost": round(cost, 4),
        "chance": round(best.shares[seat], 4),
        "played": [entry_to_json(step.seat, step.action, step.dice) for step in rest],
        "reason": why_better(seat, verdict),
        **answer_of(decision.state, best, decision.line),
    }
