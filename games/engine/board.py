"""A map: its islands, and which of them are joined."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property

from games.engine.cards import Resource
from games.engine.errors import Refusal
from games.engine.fields import shown
from languages.messages import Message

Point = tuple[float, float]

# The names that the site itself gives to maps, with each map's id.
_OWN_NAMES = {
    (key, name.text): name
    for key, name in {
        "earth": Message("Earth", context="name of a map"),
        "four-havens": Message("Four Havens", context="name of a map"),
        "four-winds": Message("Four Winds", context="name of a map"),
        "known-world": Message("The Known World", context="name of a map"),
        "the-narrows": Message("The Narrows", context="name of a map"),
        "the-sound": Message("The Sound", context="name of a map"),
        "three-capes": Message("Three Capes", context="name of a map"),
        "three-crowns": Message("Three Crowns", context="name of a map"),
        "lessons": Message("Lessons", context="name of a map"),
        "rulebook": Message("Three islands", context="name of a map"),
        "custom": Message("Custom map", context="name of a map"),
        "unreadable": Message("Unreadable map", context="name of a map"),
    }.items()
}


def translated_map_name(map_id: str, name: str) -> str:
    return str(_OWN_NAMES.get((map_id, name), name))


@dataclass(frozen=True, slots=True)
class Island:
    id: str
    name: str
    x: float
    y: float
    number: int
    resource: Resource
    # Offsets from x and y. Islands are keys of caches, and an outline is slow to hash.
    coast: tuple[Point, ...] = field(default=(), hash=False)


@dataclass(frozen=True, slots=True)
class Bend:
    """How a lane is drawn. One that `wraps` leaves by an edge and comes in at the opposite one."""

    lane: tuple[str, str]
    via: tuple[Point, ...] = ()
    wraps: bool = False


@dataclass(frozen=True, eq=False)
class Board:
    """A map. Boards compare by identity, which makes one a cheap key for a cache."""

    id: str
    name: str
    width: float
    height: float
    islands: Mapping[str, Island]
    lanes: tuple[tuple[str, str], ...]
    diagonals: tuple[tuple[str, str], ...]
    bends: tuple[Bend, ...] = ()

    @property
    def translated_name(self) -> str:
        """The name for people to read. Files and the API take `name`."""
        return translated_map_name(self.id, self.name)

    @cached_property
    def is_hand_drawn(self) -> bool:
        """With a coast or a bend, a map is shown exactly as its author placed things."""
        return bool(self.bends) or any(island.coast for island in self.islands.values())

    @cached_property
    def neighbours(self) -> Mapping[str, tuple[str, ...]]:
        found: dict[str, list[str]] = {island: [] for island in self.islands}
        for one, other in self.lanes:
            found[one].append(other)
            found[other].append(one)
        return {island: tuple(others) for island, others in found.items()}

    @cached_property
    def numbered(self) -> Mapping[int, tuple[Island, ...]]:
        return {
            number: tuple(island for island in self.islands.values() if island.number == number)
            for number in range(1, 7)
        }

    def island(self, island: str) -> Island:
        try:
            return self.islands[island]
        except KeyError:
            raise Refusal(
                "no_such_island", "This map has no island {island}.", island=shown(island)
            ) from None

    def distances_from(self, start: str) -> dict[str, int]:
        """The number of lanes from `start` to each island that can be reached."""
        distances = {start: 0}
        queue = [start]
        for island in queue:
            for neighbour in self.neighbours[island]:
                if neighbour not in distances:
                    distances[neighbour] = distances[island] + 1
                    queue.append(neighbour)
        return distances
