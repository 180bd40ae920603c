"""The layer that no move changes: waves, lanes and the compass rose."""

import math
from collections.abc import Iterable
from itertools import product, repeat

from games.drawing.layout import Layout, Point, Spot, layout_of
from games.engine.board import Board
from games.engine.board_cache import cache_by_board

_MOST_WAVES = 14
_PROBES = 24  # along each side, in search of open water


@cache_by_board(maxsize=128)
def sea_layer(board: Board) -> str:
    layout = layout_of(board)
    ends = [(layout.spots[one], layout.spots[other]) for one, other in board.lanes]
    lanes = "".join(_lane(one, other, layout) for one, other in ends)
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
    layout, lanes, path = layout_of(board), _lanes_of(board), ""
    for leg in legs:
        start, end = layout.spots[leg[0]], layout.spots[leg[1]]
        one, other = (start, end) if leg in lanes else (end, start)
        across, down = _bend(one, other, layout)
        path = f"{path or f'M{start.x} {start.y}'}Q{one.x + across} {one.y + down} {end.x} {end.y}"
    return path


@cache_by_board(maxsize=128)
def _lanes_of(board: Board) -> frozenset[tuple[str, str]]:
    return frozenset(board.lanes)


def lanes_from(board: Board, island: str) -> str:
    """The path of this island's lanes."""
    layout = layout_of(board)
    lanes = [lane for lane in board.lanes if island in lane]
    return "".join(_lane(layout.spots[one], layout.spots[other], layout) for one, other in lanes)


def _lane(one: Spot, other: Spot, layout: Layout) -> str:
    """prebuilt-sheets.js finds an island's lanes by their ends, so both are written out."""
    across, down = _bend(one, other, layout)
    return f"M{one.x} {one.y}Q{one.x + across} {one.y + down} {other.x} {other.y}"


def _bend(one: Spot, other: Spot, layout: Layout) -> tuple[int, int]:
    across, down = other.x - one.x, other.y - one.y
    # Long lanes bow more, which takes them clear of islands that lie in a row.
    bow = 0.06 if math.hypot(across, down) < 1.9 * layout.spacing else 0.2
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
