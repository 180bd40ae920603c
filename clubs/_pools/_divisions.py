"""Promotion and relegation."""

from collections.abc import Mapping, Sequence
from itertools import pairwise

from clubs._pools._schedule import pool_sizes

_TWO_MOVE_FROM = 6  # players in each of two divisions


def moves(divisions: Sequence[Sequence[int]], scorers: set[int]) -> dict[int, int]:
    """1 for the promoted and -1 for the relegated. Each division is given best first.

    Only `scorers` go up, and as many come down as go up.
    """
    found: dict[int, int] = {}
    for upper, lower in pairwise(divisions):
        count = 2 if min(len(upper), len(lower)) >= _TWO_MOVE_FROM else 1
        rising = [player for player in lower[:count] if player in scorers]
        found.update(dict.fromkeys(rising, 1))
        found.update(dict.fromkeys(upper[len(upper) - len(rising) :], -1))
    return found


def divide(
    ladder: Sequence[int], earned: Mapping[int, int], seats: int, pool_size: int | None
) -> list[list[int]]:
    """Cuts the ladder into divisions, from the top. Gaps are filled from below.

    A division grows rather than put anyone lower than the one they have `earned`, counted from 1.
    """
    divisions: list[list[int]] = []
    rest = list(ladder)
    while rest:
        number = len(divisions) + 1
        owed = sum(earned[player] <= number for player in rest if player in earned)
        size = max(pool_sizes(len(rest), seats, pool_size)[0], owed)
        size = size if len(rest) - size >= seats else len(rest)
        divisions.append(rest[:size])
        rest = rest[size:]
    return divisions
