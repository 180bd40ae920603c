"""Points by place, and the tie-break."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

POINTS = {2: (1, 0), 3: (3, 1, 0), 4: (6, 3, 1, 0)}  # by seats, from first place down

Result = Sequence[tuple[int, int]]  # of one game: each player, and their place


@dataclass(slots=True)
class Score:
    points: int = 0
    wins: int = 0
    tie_break: int = 0  # Sonneborn-Berger: the points of those they finished above, game by game
    played: int = 0


def points_for(place: int, places: Sequence[int]) -> int:
    """Those who share a place share the points of the places that they fill, rounded down."""
    sharers = places.count(place)
    return sum(POINTS[len(places)][place - 1 : place - 1 + sharers]) // sharers


def scores(members: Iterable[int], results: Sequence[Result]) -> dict[int, Score]:
    found = {member: Score() for member in members}
    for result in results:
        places = [place for _, place in result]
        for member, place in result:
            score = found[member]
            score.points += points_for(place, places)
            score.wins += place == 1 and places.count(1) == 1
            score.played += 1
    for result in results:
        for member, place in result:
            for other, their_place in result:
                if their_place > place:
                    found[member].tie_break += found[other].points
    return found
