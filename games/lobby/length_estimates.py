"""Estimates how many turns and days a game takes at each pace, for the new-game form."""

from datetime import timedelta
from typing import NamedTuple

from games.engine.board import Board
from games.engine.rules import PACES
from games.maps.lengths import typical_turns

_ANSWERS_A_CLOCK = 4  # people are taken to answer within a quarter of their time
_QUICKEST_ANSWER = timedelta(minutes=1)  # a turn takes that long to play
# Each unit is used up to the length beside it.
_UNITS = (
    ("minute", timedelta(minutes=1), timedelta(minutes=90)),
    ("hour", timedelta(hours=1), timedelta(hours=47)),
    ("day", timedelta(days=1), timedelta(days=20)),
    ("week", timedelta(weeks=1), timedelta(weeks=10)),
    ("month", timedelta(days=30), timedelta.max),
)


class Estimates(NamedTuple):
    by_rolls: dict[int, str]
    premise: str


def estimates(
    board: Board, seats: int, bots: int, turn_time: timedelta, round_limit: int | None
) -> Estimates:
    answer, people = max(turn_time / _ANSWERS_A_CLOCK, _QUICKEST_ANSWER), seats - bots
    by_rolls = {}
    for rolls in PACES:
        turns = typical_turns(board, seats, rolls)
        turns = min(turns, round_limit * seats) if round_limit else turns
        turns = 5 * round(turns / 5) if turns > 20 else turns
        # Bots keep nobody waiting, and neither does a person who has only bots to play.
        time = f": {_roughly(answer * turns * people / seats)}" if people > 1 else ""
        by_rolls[rolls] = f"About {turns} turns{time}"
    says = [f"This is for {seats} players on {board.name}."]
    if people > 1:
        says.append(f"We guess that people move within {_roughly(answer)}.")
    return Estimates(by_rolls, " ".join(says))


def _roughly(span: timedelta) -> str:
    unit, count = next((unit, round(span / size)) for unit, size, most in _UNITS if span <= most)
    return "a week" if (count, unit) == (7, "day") else f"{count} {unit}{'s' * (count != 1)}"
