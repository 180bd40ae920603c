"""Why one line is better than another: the weightiest of the facts that speak for it."""

from collections.abc import Sequence

from games._review.advice import advice_for
from games._review.decisions import Verdict
from games._review.facts import Comparison, Fact, facts_for, idle_cards
from games._review.judge import Judge
from games._review.results import Mistake
from games._review.words import YOUR, percent


def reason_for(mistake: Mistake, name: str | None = None) -> str:
    """Told to the player who made it, or with their `name` to somebody else."""
    return mistake["reason"].replace(YOUR, "your" if name is None else f"{name}'s")


def why_better(judge: Judge, costly: Sequence[Verdict]) -> str:
    """For the first of a turn's costly decisions, with a word on a worse one that came later."""
    first, worst = costly[0], max(costly, key=lambda verdict: verdict.cost)
    if worst is first:
        return _fact(judge, first) or _opinion(judge, first)
    advice = advice_for(worst.decision.state, worst.best.line, worst.decision.line)
    later = f"More was lost later in the turn. Better there: {advice}"
    return " ".join(filter(None, (_fact(judge, first), later, _fact(judge, worst))))


def _fact(judge: Judge, verdict: Verdict) -> str:
    decision, best, _ = verdict
    ends = judge.endings(decision.line), judge.endings(best.line)
    comparison = Comparison(judge.seat, decision.state, decision.line, best.line, *ends)
    fact = max(facts_for(comparison), default=Fact(0, "")).text
    return " ".join(filter(None, (fact, idle_cards(comparison))))


def _opinion(judge: Judge, verdict: Verdict) -> str:
    chance = verdict.best.shares[judge.seat]
    return (
        f"No one thing stands out, but the bot puts {YOUR} chance to win at {percent(chance)} "
        f"that way, against {percent(chance - verdict.cost)}."
    )
