"""Legal actions: as sequences that make a sailing only when asked for it, or as a fair sample.

A late position offers hundreds of sailings, and one on a large map millions.
"""

from bisect import bisect_right
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import chain
from typing import NamedTuple, TypeVar, overload

from games.engine.actions import Action, Sail
from games.engine.state import Holding

Armies = tuple[int, ...]


@lru_cache(maxsize=1024)  # asked of every boat before every action
def count_cargoes(armies: Armies) -> int:
    """How many different cargoes these armies make. Armies of one level are alike."""
    return (armies.count(0) + 1) * (armies.count(1) + 1) * (armies.count(2) + 1)


def nth_cargo(armies: Armies, index: int) -> Armies:
    """The cargo with this index. The first has no army, and the last all of them."""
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
        self._starts = starts = [start := 0]
        for source, held in boats.items():
            start += len(targets[source]) * (count_cargoes(held.armies) if held.armies else 1)
            starts.append(start)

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


_Item = TypeVar("_Item")

# On average. A cargo names each army, so a few sailings of a vast fleet weigh as much as many.
_MOST_ARMIES_AN_ACTION = 250


def sample_of(options: Options, most: int) -> tuple[list[Action], bool]:
    """At most so many of the options, and whether they are all.

    Cargoes give way first, then destinations, and only then anything but sailing.
    """
    sailings, others = options.sailings, options.others
    carried = sum(each.size * len(each.armies) // 2 for each in sailings)
    if len(options) <= most and carried <= most * _MOST_ARMIES_AN_ACTION:
        return list(options), True
    largest = max((len(each.armies) for each in sailings), default=0)
    room = min(most - len(others), most * _MOST_ARMIES_AN_ACTION // (5 * largest + 1))
    found = _sample(sailings, max(room, min(len(sailings), most // 4)))
    return found + _some_of_each_kind(others, most - len(found)), False


def _sample(sailings: list[Sailings], room: int) -> list[Action]:
    found: list[Action] = []
    if sum(len(each.targets) for each in sailings) <= room:
        loads = _most_cargoes(sailings, room)
        for each in sailings:
            picks = _spread(range(count_cargoes(each.armies)), loads)
            cargoes = [nth_cargo(each.armies, index) for index in picks]
            found += (Sail(each.source, to, cargo) for cargo in cargoes for to in each.targets)
    else:
        kept = _spread(sailings, room)
        for place, each in enumerate(kept):
            # Each boat starts elsewhere, so that between them they reach every island.
            turn = place % len(each.targets)
            targets = _spread(each.targets[turn:] + each.targets[:turn], room // len(kept))
            found += (Sail(each.source, to, each.armies) for to in targets)
    return found


def _most_cargoes(sailings: list[Sailings], room: int) -> int:
    sizes = [(len(each.targets), count_cargoes(each.armies)) for each in sailings]

    def listed(loads: int) -> int:
        return sum(targets * min(count, loads) for targets, count in sizes)

    return bisect_right(range(1, room + 1), room, key=listed)


def _some_of_each_kind(options: list[Action], room: int) -> list[Action]:
    if len(options) <= room:
        return options
    kinds: dict[type, list[Action]] = {}
    for option in options:
        kinds.setdefault(type(option), []).append(option)
    for place, kind in enumerate(sorted(kinds, key=lambda each: len(kinds[each]))):
        kinds[kind] = list(_spread(kinds[kind], room // (len(kinds) - place)))
        room -= len(kinds[kind])
    return [option for kind in kinds.values() for option in kind]


def _spread(items: Sequence[_Item], most: int) -> Sequence[_Item]:
    """At most so many, evenly spaced. The last is always among them, and of two the first."""
    if len(items) <= most:
        return items
    last = len(items) - 1
    return [items[last - index * last // max(most - 1, 1)] for index in reversed(range(most))]
