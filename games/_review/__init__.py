"""A bot's opinion of a finished game: chances to win, luck, and what each choice cost."""

from games._review.attempts import judge_attempt
from games._review.edition import EDITION
from games._review.reasons import reason_for
from games._review.results import (
    Attempt,
    Mistake,
    Review,
    TurnReport,
    cost_a_turn,
    grade_of,
    summarise,
)
from games._review.reviewer import Reviewer, review

__all__ = [
    "EDITION",
    "Attempt",
    "Mistake",
    "Review",
    "Reviewer",
    "TurnReport",
    "cost_a_turn",
    "grade_of",
    "judge_attempt",
    "reason_for",
    "review",
    "summarise",
]
