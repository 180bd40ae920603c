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


def scores(members: Iterable[int], results: Sequence[Result], seats: int) -> dict[int, Score]:
    found = {member: Score() for member in members}
    for result in results:
        for member, place in result:
            score = found[member]
            score.points += POINTS[seats][place - 1]
            score.wins += place == 1
            score.played += 1
    for result in results:
        for member, place in result:
            for other, their_place in result:
                if their_place > place:
                    found[member].tie_break += found[other].points
    return found
