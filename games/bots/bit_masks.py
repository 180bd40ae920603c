"""A map as bit masks: island n is the bit 1 << n, and a set of islands is an int."""

from functools import lru_cache

from games.engine.board import Board
from games.engine.cards import RESOURCES


class Graph:
    """A map's lanes, numbers and resources. It compares by identity, so it is a cheap cache key."""

    def __init__(
        self, lanes: tuple[int, ...], numbers: tuple[int, ...], resources: tuple[int, ...]
    ) -> None:
        bits = [1 << place for place in range(len(lanes))]
        self.size = len(bits)
        self.everywhere = (1 << self.size) - 1
        self.neighbours = dict(zip(bits, lanes, strict=True))
        self.number = dict(zip(bits, numbers, strict=True))
        self.resource = dict(zip(bits, resources, strict=True))


@lru_cache(maxsize=32)
def bits_of(board: Board) -> dict[str, int]:
    return {island: 1 << place for place, island in enumerate(board.islands)}


@lru_cache(maxsize=32)
def graph_of(board: Board) -> Graph:
    bits = bits_of(board)
    return _shared_chart(
        tuple(sum(bits[other] for other in board.neighbours[island]) for island in bits),
        tuple(island.number for island in board.islands.values()),
        tuple(RESOURCES.index(island.resource) for island in board.islands.values()),
    )


# Each game has its own copy of a map; one graph for all of them keeps the caches warm.
_shared_chart = lru_cache(maxsize=32)(Graph)


@lru_cache(maxsize=16384)
def each(islands: int) -> tuple[int, ...]:
    found = []
    while islands:
        found.append(islands & -islands)
        islands &= islands - 1
    return tuple(found)


@lru_cache(maxsize=16384)
def around(graph: Graph, islands: int) -> int:
    found = 0
    while islands:  # not `each`, whose cache would fill with sets that are asked for once
        found |= graph.neighbours[islands & -islands]
        islands &= islands - 1
    return found


@lru_cache(maxsize=4096)
def within(graph: Graph, islands: int, lanes: int) -> int:
    """The islands that are at most so many lanes from one of `islands`."""
    for _ in range(min(lanes, graph.size)):
        islands |= around(graph, islands)
    return islands


@lru_cache(maxsize=512)
def distances(graph: Graph, islands: int) -> dict[int, int]:
    """Lanes from the nearest of `islands` to each island."""
    found: dict[int, int] = {}
    ring, seen, lanes = islands, islands, 0
    while ring:
        found.update(dict.fromkeys(each(ring), lanes))
        ring = around(graph, ring) & ~seen
        seen |= ring
        lanes += 1
    return found


@lru_cache(maxsize=16384)
def waters(graph: Graph, owned: int, foreign: int) -> tuple[int, ...]:
    """The groups of islands within each of which a player's boats sail freely."""
    found = []
    while owned:
        reach, wider = 0, owned & -owned
        while wider != reach:
            reach = wider
            wider |= around(graph, reach & owned) & ~foreign | around(graph, reach) & owned
        found.append(reach)
        owned &= ~reach
    return tuple(found)
