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
from languages.messages import Message, t

_MOST_WORK = 6000  # somebody is waiting for the answer
_STILL = {
    "mistake": Message("Better, but still a mistake."),
    "blunder": Message("Better, but still a blunder."),
}
_ENDING = {
    "won": Message(
        "Ending the turn after taking {island} gives away {count} point.",
        "Ending the turn after taking {island} gives away {count} points.",
    ),
    "failed": Message(
        "Ending the turn after the attack on {island} failed gives away {count} point.",
        "Ending the turn after the attack on {island} failed gives away {count} points.",
    ),
    "failed_again": Message(
        "Ending the turn after attack number {number} on {island} failed gives away {count} point.",
        "Ending the turn after attack number {number} on {island} failed "
        "gives away {count} points.",
    ),
}
_PLAYING_ON = {
    "won": Message(
        "What you did after taking {island} gives away {count} point.",
        "What you did after taking {island} gives away {count} points.",
    ),
    "failed": Message(
        "What you did after the attack on {island} failed gives away {count} point.",
        "What you did after the attack on {island} failed gives away {count} points.",
    ),
    "failed_again": Message(
        "What you did after attack number {number} on {island} failed gives away {count} point.",
        "What you did after attack number {number} on {island} failed gives away {count} points.",
    ),
}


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
    standing: Standing = "best"
    says = [t("As good as the bot’s turn.")]
    if lost:
        standing, comparison = _compared(lost, mistake)
        says = [comparison, _fault(decisions, worst, _points(lost))]
    if standing != "same":
        # Translators: points of the chance to win, which a turn "gives away" by being poor.
        then = t(
            "The turn in the game gave away {count} point.",
            "The turn in the game gave away {count} points.",
            count=_points(mistake["lost"]),
        )
        says.append(then)
    if len(verdicts) < len(decisions):
        says.append(t("The end of this turn was too long to judge."))
    return {
        "lost": lost,
        "verdict": standing,
        "text": " ".join(says),
        "followed": [verdict.decision.won for verdict in followed],
    }


def _compared(lost: float, mistake: Mistake) -> tuple[Standing, str]:
    if abs(lost - mistake["lost"]) < LEAST_MISTAKE:
        return "same", t("About the same as the turn in the game.")
    if lost > mistake["lost"]:
        # Translators: than the turn in the game.
        return "worse", t("Worse.")
    # Translators: than the turn in the game.
    return "better", str(_STILL.get(grade_of(lost), t("Better.")))


def _fault(decisions: Sequence[Decision], index: int, points: int) -> str:
    """Says which decision lost the points."""
    if len(decisions) == 1:
        return t("This gives away {count} point.", "This gives away {count} points.", count=points)
    if not index:
        return t(
            "Your play up to the first attack on {island} gives away {count} point.",
            "Your play up to the first attack on {island} gives away {count} points.",
            island=_target(decisions[0]),
            count=points,
        )
    before = decisions[index - 1]
    tries = sum(_target(each) == _target(before) for each in decisions[:index])
    faults = _ENDING if decisions[index].line.actions == (EndTurn(),) else _PLAYING_ON
    fault = faults["won" if before.won else "failed" if tries == 1 else "failed_again"]
    return fault.filled(island=_target(before), number=tries, count=points)


def _target(decision: Decision) -> str:
    attack = decision.line.actions[-1]
    assert isinstance(attack, Attack)
    return name_of(decision.state, attack.target)


def _points(chance: float) -> int:
    return round(100 * chance)
