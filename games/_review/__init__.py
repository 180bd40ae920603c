"""A bot's opinion of a finished game: chances to win, luck, and what each choice cost."""

from games._review.attempts import judge_attempt
from games._review.reasons import reason_for
from games._review.results import Attempt, Mistake, Review, TurnReport, grade_of, summarise
from games._review.reviewer import Reviewer, review

__all__ = [
    "Attempt",
    "Mistake",
    "Review",
    "Reviewer",
    "TurnReport",
    "grade_of",
    "judge_attempt",
    "reason_for",
    "review",
    "summarise",
]
