"""How a new try at a turn compares with the played one and the better one."""

from collections.abc import Sequence
from itertools import accumulate, takewhile
from operator import mul

from games.analysis.decisions import Decision, decisions_in, verdicts_on
from games.analysis.judge import Judge
from games.analysis.results import LEAST_MISTAKE, Attempt, Mistake, Standing, grade_of
from games.analysis.words import name_of
from games.engine.actions import Attack, EndTurn
from games.engine.records import Record, replay
from games.engine.state import State

_MOST_WORK = 6000  # somebody is waiting for the answer
_STILL = {"mistake": "a mistake", "blunder": "a blunder"}


def judge_attempt(state: State, entries: Sequence[object], mistake: Mistake) -> Attempt:
    """Compares a new try at a turn with the played one and the better one.

    `state` is the position before the mistake's action, and `entries` are the rest of the turn as a
    record gives them. Raises BadRecord if they can't be played.
    """
    decisions = list(decisions_in(state, replay(Record((), state, entries))))
    if not decisions:
        raise ValueError("The attempt has neither attacked nor ended the turn.")
    verdicts = list(verdicts_on(Judge(mistake["seat"]), decisions, _MOST_WORK))
    # A later decision counts by the odds of getting to it, so that all are on the mistake's scale.
    reached = accumulate(
        (each.line.outcomes[each.outcome][0] for each in decisions), mul, initial=1.0
    )
    costs = [odds * verdict.cost for odds, verdict in zip(reached, verdicts, strict=False)]
    worst = costs.index(max(costs))
    lost = round(min(costs[worst], mistake["chance"]), 4) if costs[worst] >= LEAST_MISTAKE else 0.0
    followed = takewhile(lambda verdict: verdict.is_as_advised, verdicts[: worst if lost else 0])
    then = _points(mistake["lost"])
    attempt: Attempt = {
        "lost": lost,
        "verdict": "best",
        "text": f"As good as the bot’s turn. The turn in the game gave away {then}.",
        "followed": [verdict.decision.won for verdict in followed],
    }
    if lost:
        attempt["verdict"], attempt["text"] = _compared(_fault(decisions, worst), lost, mistake)
    if len(verdicts) < len(decisions):
        attempt["text"] += " The end of this turn was too long to judge."
    return attempt


def _compared(fault: str, lost: float, mistake: Mistake) -> tuple[Standing, str]:
    now, then = f"{fault} gives away {_points(lost)}", _points(mistake["lost"])
    if abs(lost - mistake["lost"]) < LEAST_MISTAKE:
        return "same", f"About the same as the turn in the game: {now}."
    both = f"{now}, where the turn in the game gave away {then}."
    if lost > mistake["lost"]:
        return "worse", f"Worse: {both}"
    still = f", but still {_STILL[grade_of(lost)]}" if grade_of(lost) in _STILL else ""
    return "better", f"Better{still}: {both}"


def _fault(decisions: Sequence[Decision], index: int) -> str:
    """Names the decision, as in "ending the turn after taking Anvil"."""
    if len(decisions) == 1:
        return "this"
    if not index:
        return f"your play up to the first attack on {_target(decisions[0])}"
    before, actions = decisions[index - 1], decisions[index].line.actions
    choice = "ending the turn" if actions == (EndTurn(),) else "what you did"
    if before.won:
        return f"{choice} after taking {_target(before)}"
    tries = sum(_target(each) == _target(before) for each in decisions[:index])
    attack = "the attack" if tries == 1 else f"attack number {tries}"
    return f"{choice} after {attack} on {_target(before)} failed"


def _target(decision: Decision) -> str:
    attack = decision.line.actions[-1]
    assert isinstance(attack, Attack)
    return name_of(decision.state, attack.target)


def _points(chance: float) -> str:
    return f"{round(100 * chance)} points"
