"""A bot's opinion of a finished game: chances to win, luck, and what each choice cost."""

from games.analysis.attempts import judge_attempt
from games.analysis.results import (
    EDITION,
    STAND_INS,
    Answer,
    Attempt,
    Mistake,
    Review,
    SeatSummary,
    TurnReport,
    cost_a_turn,
    grade_of,
    moves_by_stand_ins,
    summarise,
    without_stand_ins,
)
from games.analysis.reviewer import Reviewer, review
from games.analysis.sentences import advice_in, gives_chance_to_win, reason_for

__all__ = [
    "EDITION",
    "STAND_INS",
    "Answer",
    "Attempt",
    "Mistake",
    "Review",
    "Reviewer",
    "SeatSummary",
    "TurnReport",
    "advice_in",
    "cost_a_turn",
    "gives_chance_to_win",
    "grade_of",
    "judge_attempt",
    "moves_by_stand_ins",
    "reason_for",
    "review",
    "summarise",
    "without_stand_ins",
]
