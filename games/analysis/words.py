"""Pieces, islands and figures as a review keeps them, and as it tells them."""

from collections.abc import Iterable
from typing import Any

from games.engine.state import Holding, State
from games.engine.terms import counted, one
from languages import formats

Pieces = list[list[Any]]  # pairs of a piece and its count, since stored JSON keeps no order of keys


def how_many(thing: str, count: int) -> str:
    """As in "an army" and "2 boats"."""
    return one(thing) if count == 1 else counted(count, thing)


def all_of(pieces: Iterable[Iterable[Any]]) -> str:
    """As in "an army and 2 boats"."""
    return formats.listed(how_many(*each) for each in pieces)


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
