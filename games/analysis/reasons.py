"""Why one line is better than another: the weightiest of the facts that speak for it."""

from games.analysis.decisions import Verdict
from games.analysis.facts import comparison_of, facts_for, idle_cards
from games.analysis.results import Mistake
from games.analysis.words import YOUR, percent


def reason_for(mistake: Mistake, name: str | None = None) -> str:
    """Told to the player who made it, or with their `name` to somebody else."""
    return mistake["reason"].replace(YOUR, "your" if name is None else f"{name}'s")


def why_better(seat: int, verdict: Verdict) -> str:
    both = comparison_of(verdict.decision.state, verdict.played, verdict.best)
    fact = max(facts_for(both, verdict.cost), default=None)
    text = fact.text if fact else _opinion(seat, verdict)
    return " ".join(filter(None, (text, idle_cards(both))))


def _opinion(seat: int, verdict: Verdict) -> str:
    better, played = (percent(each.shares[seat]) for each in (verdict.best, verdict.played))
    return (
        f"No one thing stands out, but the bot puts {YOUR} chance to win at {better} "
        f"that way, against {played}."
    )
