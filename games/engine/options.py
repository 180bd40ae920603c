"""Legal actions as sequences that make a sailing only when it is asked for.

A late position offers hundreds of sailings, and one on a large map millions.
"""

from bisect import bisect_right
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import chain
from typing import NamedTuple, overload

from games.engine.actions import Action, Sail
from games.engine.state import Holding

Armies = tuple[int, ...]


@lru_cache(maxsize=1024)  # asked of every boat before every action
def count_cargoes(armies: Armies) -> int:
    """Armies of one level are alike, so a cargo is a number of each level."""
    return (armies.count(0) + 1) * (armies.count(1) + 1) * (armies.count(2) + 1)


def nth_cargo(armies: Armies, index: int) -> Armies:
    """The first is no army, and the last all of them."""
    index, double = divmod(index, armies.count(2) + 1)
    plain, single = divmod(index, armies.count(1) + 1)
    return (0,) * plain + (1,) * single + (2,) * double


class Sailings(NamedTuple):
    """All that a boat on one island can do: carry any cargo of the armies to any target."""

    source: str
    targets: tuple[str, ...]
    armies: Armies

    @property
    def size(self) -> int:
        """How many actions this stands for."""
        return len(self.targets) * count_cargoes(self.armies)

    def actions(self) -> list[Sail]:
        cargoes = (nth_cargo(self.armies, index) for index in range(count_cargoes(self.armies)))
        return [sail for cargo in cargoes for sail in _carrying(self.source, self.targets, cargo)]


@lru_cache(maxsize=2048)  # for those who want the whole list at every move
def _carrying(source: str, targets: tuple[str, ...], cargo: Armies) -> tuple[Sail, ...]:
    return tuple(Sail(source, target, cargo) for target in targets)


class Options(Sequence[Action]):
    """Every sailing, by source, then cargo, then target; after them, the other actions."""

    __slots__ = ("_boats", "_starts", "_targets", "others")

    def __init__(
        self,
        others: list[Action],
        boats: Mapping[str, Holding] = {},
        targets: Mapping[str, tuple[str, ...]] = {},
    ) -> None:
        """`boats` has the islands to sail from, and `targets` where each of them leads."""
        self.others, self._boats, self._targets = others, boats, targets
        # The index at which each source's sailings begin, and last that of the other actions.
        self._starts = [start := 0]
        for source, held in boats.items():
            start += len(targets[source]) * count_cargoes(held.armies)
            self._starts.append(start)

    @property
    def sailings(self) -> list[Sailings]:
        return [
            Sailings(source, self._targets[source], held.armies)
            for source, held in self._boats.items()
        ]

    def __len__(self) -> int:
        return self._starts[-1] + len(self.others)

    def __iter__(self) -> Iterator[Action]:
        return chain(*(each.actions() for each in self.sailings), self.others)

    @overload
    def __getitem__(self, index: int) -> Action: ...
    @overload
    def __getitem__(self, index: slice) -> list[Action]: ...
    def __getitem__(self, index: int | slice) -> Action | list[Action]:
        if isinstance(index, slice) or index < 0:
            place = range(len(self))[index]
            return self[place] if isinstance(place, int) else [self[each] for each in place]
        boat = bisect_right(self._starts, index) - 1
        index -= self._starts[boat]
        if boat == len(self._boats):
            return self.others[index]
        source = list(self._boats)[boat]
        targets = self._targets[source]
        cargo, target = divmod(index, len(targets))
        return Sail(source, targets[target], nth_cargo(self._boats[source].armies, cargo))
