"""Why one line is better than another, in facts that can be checked on the board."""

from games._review.judge import Judge
from games._review.lines import Line
from games._review.results import Mistake
from games.engine.state import State

_YOUR = "\ue000"  # stands for "your" or a name, so that stored reasons name nobody


def reason_for(mistake: Mistake, name: str | None = None) -> str:
    """Told to the player who made it, or with their `name` to somebody else."""
    return mistake["reason"].replace(_YOUR, "your" if name is None else f"{name}'s")


def why_better(judge: Judge, state: State, played: Line, better: Line) -> str:
    low, high = (judge.weigh(line).shares[judge.seat] for line in (played, better))
    return f"The bot puts {_YOUR} chance to win at {high:.0%} that way, against {low:.0%}."
