"""Works out how many pools there are, and who sits where in each of a pool's games.

A pool's members stand in a ring. A *base table* names some of them, and each game moves it on by
one, so that everyone takes each seat once. Two members meet as often as their distance on the ring
occurs in the base table.
"""

from collections import Counter
from functools import cache
from itertools import combinations, permutations

Lineup = tuple[int, ...]  # members by seat, each numbered from 0

_USUAL_SIZE = {2: 5, 3: 7, 4: 7}  # by seats: at these, all pairs meet equally often
_MOST_DUELS = 12  # for one player; only a very large final would have more


def pool_sizes(entrants: int, seats: int, pool_size: int | None = None) -> list[int]:
    """Returns sizes within one of each other, largest first.

    They pass `pool_size` only to fill a table.
    """
    if entrants < seats:
        return []
    wanted = -(-entrants // pool_size) if pool_size else round(entrants / _USUAL_SIZE[seats])
    pools = max(1, min(wanted, entrants // seats))
    size, larger = divmod(entrants, pools)
    return [size + 1] * larger + [size] * (pools - larger)


def games_each(size: int, seats: int) -> int:
    return seats * len(_base_tables(size, seats))


def schedule(size: int, seats: int) -> list[Lineup]:
    return [
        tuple((member + step) % size for member in base)
        for base in _base_tables(size, seats)
        for step in range(size)
    ]


def meetings_by_distance(size: int, seats: int) -> Counter[int]:
    """Counts how often members `a` and `b` meet, by `(a - b) % size`."""
    return sum((_distances(base, size) for base in _base_tables(size, seats)), Counter())


@cache
def _base_tables(size: int, seats: int) -> tuple[Lineup, ...]:
    if seats == 2:  # one base table would bring two opponents only, so duels go round the pool
        return tuple((0, distance) for distance in range(1, min(size, _MOST_DUELS) // 2 + 1))
    bases = ((0, *others) for others in combinations(range(1, size), seats - 1))
    return (next(base for base in bases if _is_even(base, size)),)


def _is_even(base: Lineup, size: int) -> bool:
    distances = _distances(base, size)
    meetings = [distances[distance] for distance in range(1, size)]
    return max(meetings) - min(meetings) <= 1


def _distances(base: Lineup, size: int) -> Counter[int]:
    return Counter((one - other) % size for one, other in permutations(base, 2))
