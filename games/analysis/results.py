"""What a review finds. All of it is plain JSON without players' names, to be stored as it is.

Chances run from 0 to 1. An `action` is an index into the record's actions, and stands for the
position before that action.
"""

from bisect import bisect_right
from collections.abc import Iterable, Sequence
from typing import Any, Literal, NotRequired, TypedDict

# Which bot a review is the opinion of. Figures from two editions can't be compared.
# Raise it when a position would get another verdict. tests/analysis/test_edition.py says when.
EDITION = "2"

Entry = dict[str, Any]  # one of a record's actions
Sentence = dict[str, Any]  # a `kind` and its values, which sentences.py words
Standing = Literal["best", "better", "same", "worse"]  # of a new try
Grade = Literal["slip", "inaccuracy", "mistake", "blunder"]

LEAST_MISTAKE = 0.02  # smaller differences are within the evaluation's own error
_GRADES: dict[Grade, float] = {"blunder": 0.15, "mistake": 0.10, "inaccuracy": 0.05}
_SHOWN_FOR_EACH = 3
STAND_INS = ("stand_in", "clock")  # a record's `by`, for a move that its player didn't choose


class Answer(TypedDict):
    """The better turn from one position on."""

    better: list[Entry]  # without dice, to the turn's end or to the first attack that needs them
    advice: list[Sentence] | str  # those moves in short. Older reviews hold English
    then: NotRequired[list["Sequel"]]  # reviews of the first edition lack it


class Sequel(Answer):
    """What follows the attack. There is none for a throw that ends the game."""

    won: bool
    odds: float


class Mistake(Answer):
    """A turn's costliest decision."""

    action: int  # where the better turn parts from the played one
    seat: int
    round: int
    chance: float  # what the seat had there, which the better turn keeps
    lost: float  # of that
    played: list[Entry]  # from `action` to the turn's end
    reason: list[Sentence] | str  # the same. `advice_in` and `reason_for` read both forms


class TurnReport(TypedDict):
    action: int  # the turn's first
    seat: int
    round: int
    chances: list[float]  # by seat, before the turn's first roll
    judged: bool
    luck: list[float]  # by seat: what this turn's dice gave, beyond the average
    cost: float  # of the mover's choices
    mistake: Mistake | None
    stood_in: NotRequired[bool]  # see `without_stand_ins`


class Point(TypedDict):
    action: int
    seats: list[float]


class SeatSummary(TypedDict):
    luck: float
    cost: float  # a chance that is missed turn after turn counts each time, so this may pass 1
    turns: int  # that were judged
    stood_in: int  # turns that were played for them, and weren't
    costliest: list[Mistake]


class Review(TypedDict):
    chances: list[Point]
    mistakes: list[Mistake]  # costliest first
    seats: list[SeatSummary]
    judged_from: int | None  # the round, if the game was too long to judge whole


class Attempt(TypedDict):
    lost: float  # on the scale of the mistake's `lost`
    verdict: Standing
    text: str
    followed: list[bool]  # won or lost: the attacks of the better turn that came before the fault


def grade_of(lost: float) -> Grade:
    shown = round(100 * lost) / 100  # the grade stands beside whole points
    return next((grade for grade, least in _GRADES.items() if shown >= least), "slip")


def cost_a_turn(ledger: SeatSummary) -> float:
    """The figure to show, since the total counts one missed chance again in every turn."""
    return ledger["cost"] / max(1, ledger["turns"])


def without_stand_ins(
    turns: Sequence[TurnReport], moves: Iterable[tuple[int, int]]
) -> list[TurnReport]:
    """The reports, without blame for the turns that a stand-in played.

    `moves` are the action and seat of each that was made for a player. Luck still counts.
    """
    found, starts = list(turns), [turn["action"] for turn in turns]
    for action, seat in moves:
        at = bisect_right(starts, action) - 1
        if at >= 0 and turns[at]["seat"] == seat:
            found[at] = {**turns[at], "cost": 0.0, "mistake": None, "stood_in": True}
    return found


def moves_by_stand_ins(actions: Iterable[Any]) -> list[tuple[int, int]]:
    """The index and seat of each action of a record that was made for a player."""
    return [(at, each["seat"]) for at, each in enumerate(actions) if each.get("by") in STAND_INS]


def summarise(turns: Sequence[TurnReport], seats: int) -> Review:
    found = [turn["mistake"] for turn in turns if turn["mistake"]]
    mistakes = sorted(found, key=lambda mistake: -mistake["lost"])
    judged = [turn for turn in turns if turn["judged"]]
    return {
        "chances": [{"action": turn["action"], "seats": turn["chances"]} for turn in turns],
        "mistakes": mistakes,
        "seats": [_ledger(seat, judged, mistakes) for seat in range(seats)],
        "judged_from": judged[0]["round"] if 0 < len(judged) < len(turns) else None,
    }


def _ledger(seat: int, turns: list[TurnReport], mistakes: list[Mistake]) -> SeatSummary:
    own = [turn for turn in turns if turn["seat"] == seat]
    stood_in = sum(turn.get("stood_in", False) for turn in own)
    return {
        "luck": round(sum(turn["luck"][seat] for turn in turns), 4),
        "cost": round(sum(turn["cost"] for turn in own), 4),
        "turns": len(own) - stood_in,
        "stood_in": stood_in,
        "costliest": [each for each in mistakes if each["seat"] == seat][:_SHOWN_FOR_EACH],
    }
