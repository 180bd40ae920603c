"""Where a castle goes, by rule of thumb."""

import random
from functools import lru_cache

from games.bots.bit_masks import Graph, bits_of, distances, graph_of
from games.engine.actions import PlaceCastle
from games.engine.cards import Cards
from games.engine.setup import castle_options
from games.engine.state import State

_EARLY_WORTH = 0.6  # of an island near home that yields what the next village takes
_ROOM_ENOUGH = 4
_WHIM = 0.25
_MOST_GOOD_SITES = 4


def ranked_sites(state: State, rng: random.Random) -> list[PlaceCastle]:
    """The legal sites for a castle, best first."""
    graph, bits = graph_of(state.board), bits_of(state.board)
    castles, village = sum(bits[island] for island in state.islands), state.rules.costs.village

    def appeal(site: PlaceCastle) -> float:
        return _appeal(graph, bits[site.island], castles, village) + _WHIM * rng.random()

    sites = [site for site in castle_options(state) if isinstance(site, PlaceCastle)]
    return sorted(sites, key=appeal, reverse=True)


def good_sites(state: State) -> list[str]:
    """The few that a bot might choose. Empty if none stands out from the other legal ones."""
    graph, bits = graph_of(state.board), bits_of(state.board)
    castles, village = sum(bits[island] for island in state.islands), state.rules.costs.village
    appeals = {
        site.island: _appeal(graph, bits[site.island], castles, village)
        for site in castle_options(state)
        if isinstance(site, PlaceCastle)
    }
    bar = max(appeals.values()) - _WHIM
    good = [site for site in appeals if appeals[site] > bar]
    if len(good) == len(appeals):
        return []
    return sorted(good, key=lambda site: -appeals[site])[:_MOST_GOOD_SITES]


def has_a_home_for_each(state: State) -> bool:
    """Whether the best sites of the empty map are all alike, and just as many as the players."""
    graph, village = graph_of(state.board), state.rules.costs.village
    appeals = [_appeal(graph, site, 0, village) for site in graph.neighbours]
    return appeals.count(max(appeals)) == len(state.hands)


@lru_cache(maxsize=4096)
def _appeal(graph: Graph, site: int, castles: int, village: Cards) -> float:
    """Scores a site: good islands close by, far from the middle, and room before a rival."""
    lanes = distances(graph, site)
    near = [bool(village[graph.resource[island]]) for island in lanes if lanes[island] <= 1]
    room = min(distances(graph, castles)[site], _ROOM_ENOUGH) if castles else 0
    remoteness = sum(lanes.values()) / len(lanes)
    return _EARLY_WORTH * sum(near) / len(near) + room + remoteness / 2
