"""The map as one player sees it: what they own, what bars their way, and where boats can go."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property, lru_cache
from weakref import ref

from games.engine.board import Board
from games.engine.state import Holding, State


@dataclass(frozen=True, eq=False)
class Territory:
    """What a seat owns and what the others hold. The seat's own sailing doesn't change it."""

    board: Board
    seat: int
    owned: tuple[str, ...]
    foreign: frozenset[str]  # held by the others
    upgraded: tuple[int, ...]  # the levels of the seat's armies above 0

    def waters(self, start: str) -> tuple[str, ...]:
        """Where a boat on `start` can get to in one move, `start` included."""
        return self._waters.get(start) or (start,)

    @cached_property
    def destinations(self) -> dict[str, tuple[str, ...]]:
        """For each island that a boat can leave, the others that it can get to in one move."""
        return {
            start: waters[:place] + waters[place + 1 :]
            for waters in set(self._waters.values())
            for place, start in enumerate(waters)
            if len(waters) > 1
        }

    @cached_property
    def front(self) -> list[tuple[str, tuple[str, ...]]]:
        """The owned islands that border on foreign ones, each with those."""
        borders = (
            (island, tuple(filter(self.foreign.__contains__, self.board.neighbours[island])))
            for island in self.owned
        )
        return [(island, targets) for island, targets in borders if targets]

    @cached_property
    def _waters(self) -> dict[str, tuple[str, ...]]:
        # An owned island and its open shores form a patch; patches that share an island are one.
        patches: list[set[str]] = []
        for island in self.owned:
            patch = {island, *self.board.neighbours[island]} - self.foreign
            apart = []
            for other in patches:
                if patch.isdisjoint(other):
                    apart.append(other)
                else:
                    patch |= other
            patches = [*apart, patch]
        found: dict[str, tuple[str, ...]] = {}
        for patch in patches:
            found.update(dict.fromkeys(patch, tuple(sorted(patch))))
        return found


# Cached: most moves leave a territory as it was, with its waters already worked out.
# Few, since each holds its map.
_shared_territory = lru_cache(maxsize=64)(Territory)

# The islands last asked about, and the answer. Listing the options and applying one both ask.
_latest: tuple[Mapping[str, Holding], ref[Territory]] | None = None


def territory_of(state: State, seat: int) -> Territory:
    latest = _latest  # read once, since another thread may replace it
    if latest and latest[0] is state.islands:
        known = latest[1]()
        if known and known.seat == seat and known.board is state.board:
            return known
    territory = _survey(state, seat)
    remember_territory(state, territory)
    return territory


def remember_territory(state: State, territory: Territory) -> None:
    """Spares the next `territory_of` its work, for a caller who knows the answer."""
    global _latest
    _latest = state.islands, ref(territory)


def _survey(state: State, seat: int) -> Territory:
    owned, foreign = [], []
    armies: list[int] = []
    for island, held in state.islands.items():
        if held.seat != seat:
            foreign.append(island)
            continue
        armies += held.armies
        if held.base or held.castle:
            owned.append(island)
    upgraded = tuple(sorted(filter(None, armies)))
    return _shared_territory(state.board, seat, tuple(owned), frozenset(foreign), upgraded)
