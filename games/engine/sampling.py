"""The legal actions, or a fair sample where a late position on a large map has too many."""

from bisect import bisect_right
from collections.abc import Sequence
from typing import TypeVar

from games.engine.actions import Action, Sail
from games.engine.options import Options, Sailings, count_cargoes, nth_cargo

_Item = TypeVar("_Item")

# On average. A cargo names each army, so a few sailings of a vast fleet weigh as much as many.
_MOST_ARMIES_AN_ACTION = 250


def thinned(options: Options, most: int) -> tuple[list[Action], bool]:
    """Cargoes give way first, then destinations, and only then anything but sailing."""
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
