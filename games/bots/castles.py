import random

from games.bots.chart import Chart, bits_of, chart_of, distances
from games.engine.actions import PlaceCastle
from games.engine.cards import RESOURCES
from games.engine.setup import castle_options
from games.engine.state import State

# A village near home is worth most when it yields what the next village takes.
_EARLY_WORTH = 0.6
_WHIM = 0.25


def castle_site(state: State, rng: random.Random) -> PlaceCastle:
    chart, bits = chart_of(state.board), bits_of(state.board)
    castles = sum(bits[island] for island in state.islands)
    village = state.rules.costs.village
    worth = [1 + _EARLY_WORTH * bool(village[slot]) for slot in range(len(RESOURCES))]
    sites = [site for site in castle_options(state) if isinstance(site, PlaceCastle)]
    return max(
        sites,
        key=lambda site: _appeal(chart, bits[site.island], castles, worth) + _WHIM * rng.random(),
    )


def _appeal(chart: Chart, site: int, castles: int, worth: list[float]) -> float:
    """Good islands close by, few ways in, and room before the nearest rival."""
    lanes = distances(chart, site)
    near = [worth[chart.resource[island]] for island in lanes if lanes[island] <= 1]
    room = min(distances(chart, castles)[site], 4) if castles else 0
    remoteness = sum(lanes.values()) / len(lanes)
    return sum(near) / len(near) + room + remoteness / 2
