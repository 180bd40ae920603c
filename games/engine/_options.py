"""Legal actions as sequences that make a sailing only when it is asked for.

A late position offers hundreds of sailings, and one on a large map millions.
"""

from collections.abc import Iterator, Sequence
from itertools import chain
from typing import NamedTuple, overload

from games.engine.actions import Action, Sail

Armies = tuple[int, ...]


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

    def action(self, index: int) -> Sail:
        cargo, target = divmod(index, len(self.targets))
        return Sail(self.source, self.targets[target], nth_cargo(self.armies, cargo))

    def actions(self) -> Iterator[Sail]:
        for index in range(count_cargoes(self.armies)):
            cargo = nth_cargo(self.armies, index)
            for target in self.targets:
                yield Sail(self.source, target, cargo)


class Options(Sequence[Action]):
    """The sailings, then the other actions."""

    def __init__(self, sailings: list[Sailings], others: list[Action]) -> None:
        self.sailings, self.others = sailings, others
        self._sizes = [each.size for each in sailings]
        self._length = sum(self._sizes) + len(others)

    def __len__(self) -> int:
        return self._length

    def __iter__(self) -> Iterator[Action]:
        return chain(*(each.actions() for each in self.sailings), self.others)

    @overload
    def __getitem__(self, index: int) -> Action: ...
    @overload
    def __getitem__(self, index: slice) -> list[Action]: ...
    def __getitem__(self, index: int | slice) -> Action | list[Action]:
        place = range(self._length)[index]
        if isinstance(place, range):
            return [self[each] for each in place]
        for boat, size in enumerate(self._sizes):
            if place < size:
                return self.sailings[boat].action(place)
            place -= size
        return self.others[place]
