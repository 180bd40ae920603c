"""Keeps players who have blocked each other from one table."""

import random
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence

from clubs.tournaments.pools.schedule import meetings_by_distance

_EFFORT = 300_000  # the most pairs to weigh, since some draws have no answer
_PATIENCE = 100  # swaps in a row that may gain nothing


def keep_apart(
    pools: Sequence[Sequence[int]],
    seats: int,
    blocked: Iterable[tuple[int, int]],
    rng: random.Random,
    settled: frozenset[int] = frozenset(),
) -> list[list[int]]:
    """Swaps players until no blocked pair meets, or as seldom as it can find.

    Those who are `settled` have earned their pool, and change places only within it.
    """
    draw = _Draw(pools, seats, blocked)
    best, gained, most_gained, idle = draw.pools(), 0, 0, 0
    while idle < _PATIENCE and draw.weighed < _EFFORT and (clashing := draw.clashing()):
        one = rng.choice(clashing)
        others = [
            other
            for other, (pool, _) in draw.spots.items()
            if other != one and (pool == draw.spots[one][0] or settled.isdisjoint((one, other)))
        ]
        rng.shuffle(others)
        # Even a swap for the worse is made, as the way out of a dead end.
        gain, other = max(((draw.gain(one, other), other) for other in others), key=lambda g: g[0])
        draw.swap(one, other)
        gained, idle = gained + gain, idle + 1
        if gained > most_gained:
            best, most_gained, idle = draw.pools(), gained, 0
    return best


class _Draw:
    def __init__(
        self, pools: Sequence[Sequence[int]], seats: int, blocked: Iterable[tuple[int, int]]
    ) -> None:
        self._sizes = [len(pool) for pool in pools]
        self._meetings = {size: meetings_by_distance(size, seats) for size in set(self._sizes)}
        self.spots = {
            player: (number, position)
            for number, pool in enumerate(pools)
            for position, player in enumerate(pool)
        }
        self._shunned = _both_ways(blocked, self.spots)
        self.weighed = 0

    def pools(self) -> list[list[int]]:
        found = [[0] * size for size in self._sizes]
        for player, (pool, position) in self.spots.items():
            found[pool][position] = player
        return found

    def clashing(self) -> list[int]:
        return [player for player in self._shunned if self._clashes(player)]

    def swap(self, one: int, other: int) -> None:
        self.spots[one], self.spots[other] = self.spots[other], self.spots[one]

    def gain(self, one: int, other: int) -> int:
        before = self._clashes(one) + self._clashes(other)
        self.swap(one, other)
        after = self._clashes(one) + self._clashes(other)
        self.swap(one, other)
        return before - after

    def _clashes(self, player: int) -> int:
        pool, position = self.spots[player]
        size, count = self._sizes[pool], 0
        for other in self._shunned.get(player, ()):
            self.weighed += 1
            their_pool, their_position = self.spots[other]
            if their_pool == pool:
                count += self._meetings[size][(position - their_position) % size]
        return count


def _both_ways(
    pairs: Iterable[tuple[int, int]], among: Mapping[int, object]
) -> dict[int, set[int]]:
    found = defaultdict(set)
    for one, other in pairs:
        if one in among and other in among:
            found[one].add(other)
            found[other].add(one)
    return dict(found)
