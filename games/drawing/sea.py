"""What no move changes: the water under all land, and the lanes."""

import math
from collections.abc import Iterable, Sequence
from itertools import product, repeat

from games.drawing.bent_lanes import edge_signs, lane_path, lane_way, path_of
from games.drawing.coasts import coasts_of, shallows
from games.drawing.layout import Box, Layout, Spot, layout_of
from games.drawing.paths import length_of, without_start
from games.engine.board import Board, Point
from games.engine.board_cache import cache_by_board

_MOST_WAVES = 14
_PROBES = 24  # along each side, in search of open water


@cache_by_board(maxsize=128)
def water_layer(board: Board) -> str:
    """Waves, the compass rose, and the shallows around drawn coasts."""
    layout = layout_of(board)
    lines = [
        line for lane in board.lanes[: 3 * len(layout.spots)] for line in lane_way(board, *lane)
    ]
    shares = (0.2, 0.35, 0.5, 0.65, 0.8) if board.is_hand_drawn else (0.5,)
    on_lanes = [without_start(line, length_of(line) * at)[0] for line in lines for at in shares]
    water = _open_water(layout, on_lanes, [coast.box for coast in coasts_of(board).values()])
    rose = ""
    if water and water[0][0] > 60:
        _, x, y = water.pop(0)
        rose = f'<use href="#art-rose" x="{x}" y="{y}"/>'
    waves = "".join(f"M{x - 18} {y}q6 7 12 0q6 7 12 0q6 7 12 0" for _, x, y in water)
    return f'<path class="waves" d="{waves}"/>{rose}{shallows(board)}'


@cache_by_board(maxsize=128, has_words=True)
def lanes_layer(board: Board) -> str:
    lanes = lanes_path(board)
    if not board.is_hand_drawn:
        return f'<path class="lanes" d="{lanes}"/>'
    # These cross pale land too, so they have a dark edge.
    return (
        f'<path class="lane-edges" d="{lanes}"/><path class="lanes" d="{lanes}"/>'
        f"{edge_signs(board)}"
    )


def lanes_path(board: Board) -> str:
    return "".join(_lane(board, *lane) for lane in board.lanes)


def course(board: Board, legs: Iterable[tuple[str, str]]) -> str:
    """A path along the lanes between these islands, in the order given."""
    if board.is_hand_drawn:
        return path_of([line for leg in legs for line in lane_way(board, *leg)])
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
    return "".join(_lane(board, *lane) for lane in board.lanes if island in lane)


def _lane(board: Board, start: str, end: str) -> str:
    """prebuilt-sheets.js finds an island's lanes by their ends, so both are written out."""
    if board.is_hand_drawn:
        return lane_path(board, start, end)
    layout = layout_of(board)
    one, other = layout.spots[start], layout.spots[end]
    across, down = _bend(one, other, layout)
    return f"M{one.x} {one.y}Q{one.x + across} {one.y + down} {other.x} {other.y}"


def _bend(one: Spot, other: Spot, layout: Layout) -> tuple[int, int]:
    across, down = other.x - one.x, other.y - one.y
    # Long lanes bow more, which takes them clear of islands that lie in a row.
    bow = 0.06 if math.hypot(across, down) < 1.9 * layout.spacing else 0.2
    if (one.variety ^ other.variety) & 1:
        bow = -bow
    return round(across / 2 - down * bow), round(down / 2 + across * bow)


def _open_water(
    layout: Layout, on_lanes: Sequence[Point], lands: Sequence[Box]
) -> list[tuple[float, int, int]]:
    """Places well apart from each other, each with its room to spare, the roomiest first."""
    # Floats, which `math.dist` needn't convert.
    islands = [(float(spot.x), float(spot.y)) for spot in layout.spots.values()]
    lanes = [(round(x, 0), round(y, 0)) for x, y in on_lanes]
    obstacles = [(centres, radius) for centres, radius in ((islands, 92), (lanes, 20)) if centres]
    probes = []
    for column, row in product(range(1, _PROBES), repeat=2):
        x, y = layout.width * column // _PROBES, layout.height * row // _PROBES
        here = repeat((float(x), float(y)))
        room = min(min(map(math.dist, here, centres)) - radius for centres, radius in obstacles)
        room = min([room, *(land.distance_to(x, y) - 20 for land in lands)])
        probes.append((min(room, x, y, layout.width - x, layout.height - y), x, y))
    chosen: list[tuple[float, int, int]] = []
    for room, x, y in sorted(probes, reverse=True):
        if room > 26 and all(math.dist((x, y), other[1:]) > 150 for other in chosen):
            chosen.append((room, x, y))
            if len(chosen) == _MOST_WAVES:
                break
    return chosen
