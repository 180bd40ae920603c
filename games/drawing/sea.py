"""The layer that no move changes: waves, lanes and the compass rose."""

import math
from collections.abc import Iterable
from functools import lru_cache
from itertools import product, repeat

from games.drawing.layout import SPACING, Layout, Point, Spot, layout_of
from games.engine.board import Board

_MOST_WAVES = 14
_PROBES = 24  # along each side, in search of open water


@lru_cache(maxsize=256)
def sea_layer(board: Board) -> str:
    layout = layout_of(board)
    ends = [(layout.spots[one], layout.spots[other]) for one, other in board.lanes]
    lanes = "".join(_lane(one, other) for one, other in ends)
    middles = [((one.x + other.x) / 2, (one.y + other.y) / 2) for one, other in ends]
    water = _open_water(layout, middles[: 3 * len(layout.spots)])
    rose = ""
    if water and water[0][0] > 60:
        _, x, y = water.pop(0)
        rose = f'<use href="#art-rose" x="{x}" y="{y}"/>'
    waves = "".join(f"M{x - 18} {y}q6 7 12 0q6 7 12 0q6 7 12 0" for _, x, y in water)
    return f'<path class="waves" d="{waves}"/>{rose}<path class="lanes" d="{lanes}"/>'


def course(board: Board, legs: Iterable[tuple[str, str]]) -> str:
    """A path along the lanes between these islands, in the order given."""
    spots, lanes, path = layout_of(board).spots, _lanes_of(board), ""
    for leg in legs:
        start, end = spots[leg[0]], spots[leg[1]]
        one, other = (start, end) if leg in lanes else (end, start)
        across, down = _bend(one, other)
        path = f"{path or f'M{start.x} {start.y}'}Q{one.x + across} {one.y + down} {end.x} {end.y}"
    return path


@lru_cache(maxsize=256)
def _lanes_of(board: Board) -> frozenset[tuple[str, str]]:
    return frozenset(board.lanes)


def _lane(one: Spot, other: Spot) -> str:
    across, down = _bend(one, other)
    return f"M{one.x} {one.y}q{across} {down} {other.x - one.x} {other.y - one.y}"


def _bend(one: Spot, other: Spot) -> tuple[int, int]:
    across, down = other.x - one.x, other.y - one.y
    # Long lanes bow more, which takes them clear of islands that lie in a row.
    bow = 0.06 if math.hypot(across, down) < 1.9 * SPACING else 0.2
    if (one.variety ^ other.variety) & 1:
        bow = -bow
    return round(across / 2 - down * bow), round(down / 2 + across * bow)


def _open_water(layout: Layout, lane_middles: list[Point]) -> list[tuple[float, int, int]]:
    """Places well apart from each other, each with its room to spare, the roomiest first."""
    # Floats, which `math.dist` needn't convert.
    islands = [(float(spot.x), float(spot.y)) for spot in layout.spots.values()]
    lanes = [(round(x, 0), round(y, 0)) for x, y in lane_middles]
    obstacles = [(centres, radius) for centres, radius in ((islands, 92), (lanes, 20)) if centres]
    probes = []
    for column, row in product(range(1, _PROBES), repeat=2):
        x, y = layout.width * column // _PROBES, layout.height * row // _PROBES
        here = repeat((float(x), float(y)))
        room = min(min(map(math.dist, here, centres)) - radius for centres, radius in obstacles)
        probes.append((min(room, x, y, layout.width - x, layout.height - y), x, y))
    chosen: list[tuple[float, int, int]] = []
    for room, x, y in sorted(probes, reverse=True):
        if room > 26 and all(math.dist((x, y), other[1:]) > 150 for other in chosen):
            chosen.append((room, x, y))
            if len(chosen) == _MOST_WAVES:
                break
    return chosen
