"""How a new try at a turn compares with the played one and the better one."""

from collections.abc import Sequence

from games._review.decisions import decisions_in, verdict_on
from games._review.judge import Judge, scale_of
from games._review.results import LEAST_MISTAKE, Attempt, Mistake, grade_of
from games.engine.records import Record, replay
from games.engine.state import State

_MOST_WORK = 6000  # somebody is waiting for the answer
_STILL = {"mistake": "a mistake", "blunder": "a blunder"}


def judge_attempt(state: State, entries: Sequence[object], mistake: Mistake) -> Attempt:
    """`state` is the position before the mistake's action, and `entries` are the rest of the turn
    as a record gives them. Raises BadRecord if they can't be played."""
    judge, lost = Judge(mistake["seat"]), 0.0
    decisions = list(decisions_in(state, replay(Record((), state, entries))))
    if not decisions:
        raise ValueError("The attempt has neither attacked nor ended the turn.")
    for decision in decisions:
        if judge.work * scale_of(state) > _MOST_WORK:
            break
        cost = verdict_on(judge, decision).cost
        lost += cost if cost >= LEAST_MISTAKE else 0.0
    lost = round(min(lost, mistake["chance"]), 4)
    now, then = _points(lost), _points(mistake["lost"])
    if not lost:
        text = f"As good as the bot's turn. The turn in the game gave away {then}."
        return {"lost": lost, "verdict": "best", "text": text}
    if abs(lost - mistake["lost"]) < LEAST_MISTAKE:
        text = f"About the same as the turn in the game: this gives away {now}."
        return {"lost": lost, "verdict": "same", "text": text}
    if lost < mistake["lost"]:
        still = f", but still {_STILL[grade_of(lost)]}" if grade_of(lost) in _STILL else ""
        text = f"Better{still}: this gives away {now}, where the turn in the game gave away {then}."
        return {"lost": lost, "verdict": "better", "text": text}
    text = f"Worse: this gives away {now}, where the turn in the game gave away {then}."
    return {"lost": lost, "verdict": "worse", "text": text}


def _points(chance: float) -> str:
    return f"{round(100 * chance)} points"
