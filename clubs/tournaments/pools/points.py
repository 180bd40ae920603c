"""Works out points by place, and the tie-break."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass

POINTS = {2: (1, 0), 3: (3, 1, 0), 4: (6, 3, 1, 0)}  # by seats, from first place down

Result = Sequence[tuple[int, int]]  # of one game: each player, and their place


@dataclass(slots=True)
class Score:
    points: int = 0
    wins: int = 0
    tie_break: int = 0  # Sonneborn-Berger: the points of those they finished above, game by game


def points_for(place: int, places: Sequence[int]) -> int:
    """Returns a place's points. Those who tie share those of the places they fill, rounded down."""
    sharers = places.count(place)
    return sum(POINTS[len(places)][place - 1 : place - 1 + sharers]) // sharers


def scores(
    members: Iterable[int], results: Sequence[Result], idle: Collection[int] = ()
) -> dict[int, Score]:
    """Adds up each member's score. The `idle` fill their places, but earn nothing by them."""
    found = {member: Score() for member in members}
    earning = [(each, result) for result in results for each in result if each[0] not in idle]
    for (member, place), result in earning:
        places = [place for _, place in result]
        found[member].points += points_for(place, places)
        found[member].wins += place == 1 and places.count(1) == 1
    for (member, place), result in earning:
        below = [other for other, their_place in result if their_place > place]
        found[member].tie_break += sum(found[other].points for other in below)
    return found
