"""Pieces, islands and figures as a review keeps them, and as it tells them."""

from typing import Any

from games.engine.state import Holding, State
from languages import formats

Pieces = list[list[Any]]  # pairs of a piece and its count, since stored JSON keeps no order of keys


def fleet_of(held: Holding) -> Pieces:
    counts = {"army": len(held.armies), "boat": held.boats}
    return [[thing, count] for thing, count in counts.items() if count]


def pieces_of(held: Holding) -> Pieces:
    fixed = [each for each in (held.base, held.defense and "defense") if each]
    return [[each, 1] for each in fixed] + fleet_of(held)


def name_of(state: State, island: str) -> str:
    return state.board.islands[island].name


def hundredths(chance: float) -> int:
    """Only a certainty gives 0 or 100."""
    figure = round(100 * chance)
    return min(99, max(1, figure)) if 1e-9 < chance < 1 - 1e-9 else figure


def percent(chance: float) -> str:
    return formats.percent(hundredths(chance))
