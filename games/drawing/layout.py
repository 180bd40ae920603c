"""Where a map's islands go in the picture. Only a hand-drawn map keeps its author's places."""

import math
import statistics
import zlib
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import chain, combinations, count, islice, pairwise, product, repeat
from typing import NamedTuple

from games.engine.board import Bend, Board, Island, Point
from games.engine.board_cache import cache_by_board

SPACING = 196  # the least distance between islands' centres; the artwork is drawn to fit it
MARGIN = 108
_WIDEST_GAP = 3 * SPACING
_PLACES_NEARBY = 7  # an island's own, and the first ring around it
_ROOMY = 280  # at this distance a lane shows well between two islands
_ROOMY_SIDE = 780  # a small map is stretched up to this
_MOST_SPREAD = 40  # islands; a larger map is zoomed into anyway
_SPREADING_STEPS = 30
GUTTER = 48  # beside a hand-drawn map, for the signs of the lanes that leave it
_BORDER = 24  # for the shallows of a coast that touches the edge
DRAWN_SPACING = SPACING + 2  # for rounding; with more, Earth would not fit a phone
DRAWN_SIDES = 1000, 12_000  # the least and the most for a hand-drawn map's longer side


class Spot(NamedTuple):
    island: Island
    x: int
    y: int
    variety: int  # picks among the shapes of coast
    has_own_coast: bool = False

    @property
    def at(self) -> Point:
        return self.x, self.y


class Box(NamedTuple):
    left: float
    top: float
    width: float
    height: float

    def distance_to(self, x: float, y: float) -> float:
        across = max(self.left - x, 0, x - self.left - self.width)
        return math.hypot(across, max(self.top - y, 0, y - self.top - self.height))

    def overlap(self, other: "Box") -> float:
        """The area that the two share."""
        right = min(self.left + self.width, other.left + other.width)
        bottom = min(self.top + self.height, other.top + other.height)
        return max(0, right - max(self.left, other.left)) * max(
            0, bottom - max(self.top, other.top)
        )


class Layout(NamedTuple):
    width: int
    height: int
    spots: Mapping[str, Spot]
    spacing: float  # no two islands are closer
    # Of a hand-drawn map: the picture's units for each of its own, and where its corner is.
    scale: float = 1
    corner: Point = (0, 0)

    def place(self, point: Point) -> Point:
        """Where a point of a hand-drawn map is in the picture."""
        return self.corner[0] + point[0] * self.scale, self.corner[1] + point[1] * self.scale


@cache_by_board(maxsize=128)
def layout_of(board: Board) -> Layout:
    return _as_drawn(board) if board.is_hand_drawn else _tidied(board)


def wrap_axis(board: Board, bend: Bend) -> int:
    """0 for a lane that wraps from side to side, and 1 for one from top to bottom."""
    one, other = (board.islands[end] for end in bend.lane)
    return 0 if abs(one.x - other.x) > abs(one.y - other.y) else 1


def _as_drawn(board: Board) -> Layout:
    """The author's own sheet, enlarged until the nearest two islands have room for their pieces."""
    islands, side = list(board.islands.values()), max(board.width, board.height, 1e-6)
    nearest = _least_distance([(island.x, island.y) for island in islands])
    least, most = DRAWN_SIDES
    scale = max(least / side, DRAWN_SPACING / max(nearest, DRAWN_SPACING * side / most))
    # Only islands that are all but on one spot are moved.
    points = _kept_apart([(island.x * scale, island.y * scale) for island in islands])
    wrapped = {wrap_axis(board, bend) for bend in board.bends if bend.wraps}
    corner, size = [], []
    for axis, length in enumerate((board.width * scale, board.height * scale)):
        border = GUTTER if axis in wrapped else _BORDER
        start = min(0, min(point[axis] for point in points) - MARGIN) - border
        end = max(length, max(point[axis] for point in points) + MARGIN) + border
        corner.append(-start)
        size.append(round(end - start))
    spots = {
        # Without its coast, as caches keep spots for longer than their maps.
        island.id: Spot(
            replace(island, coast=()),
            round(x + corner[0]),
            round(y + corner[1]),
            zlib.crc32(island.id.encode()),
            bool(island.coast),
        )
        for island, (x, y) in zip(islands, points, strict=True)
    }
    return Layout(size[0], size[1], spots, SPACING, scale, (corner[0], corner[1]))


def _tidied(board: Board) -> Layout:
    islands = list(board.islands.values())
    scale = SPACING / _usual_spacing([(island.x, island.y) for island in islands])
    across = _without_voids([island.x * scale for island in islands])
    down = _without_voids([island.y * scale for island in islands])
    points = _kept_apart(list(zip(across, down, strict=True)))
    spacing: float = SPACING
    if 1 < len(points) <= _MOST_SPREAD:
        points = _spread(points)
        spacing = _least_distance(points)
    left, top = min(x for x, _ in points) - MARGIN, min(y for _, y in points) - MARGIN
    spots = {
        island.id: Spot(island, round(x - left), round(y - top), zlib.crc32(island.id.encode()))
        for island, (x, y) in zip(islands, points, strict=True)
    }
    return Layout(
        max(spot.x for spot in spots.values()) + MARGIN,
        max(spot.y for spot in spots.values()) + MARGIN,
        spots,
        spacing,
    )


def _usual_spacing(points: Sequence[Point]) -> float:
    """The least distance between islands, but for a few that lie far closer than the rest."""
    distinct = {(round(float(x), 6), round(float(y), 6)) for x, y in points}
    if len(distinct) < 2:
        return 1
    nearest = [min(map(math.dist, repeat(one), distinct - {one})) for one in distinct]
    return max(min(nearest), 0.7 * statistics.median_low(nearest))


def _without_voids(values: Sequence[float]) -> list[float]:
    """One far-flung island would otherwise shrink all the others to specks."""
    ordered = sorted(set(values))
    moved = {ordered[0]: 0.0}
    for before, value in pairwise(ordered):
        moved[value] = moved[before] + min(value - before, _WIDEST_GAP)
    return [moved[value] for value in values]


def _kept_apart(points: Sequence[Point]) -> list[Point]:
    cells: dict[tuple[int, int], list[Point]] = defaultdict(list)

    def is_free(point: Point) -> bool:
        column, row = int(point[0] // SPACING), int(point[1] // SPACING)
        return all(
            math.dist(point, other) >= SPACING - 1
            for cell in product((column, column - 1, column + 1), (row, row - 1, row + 1))
            for other in cells[cell]
        )

    placed = []
    # Islands in a heap share one search, since a place that was taken stays so.
    searches: dict[Point, Iterator[Point]] = {}
    for point in points:
        heap = point[0] // (3 * SPACING), point[1] // (3 * SPACING)
        further = searches.setdefault(heap, _outwards_from(point))
        x, y = next(filter(is_free, chain(islice(_outwards_from(point), _PLACES_NEARBY), further)))
        cells[int(x // SPACING), int(y // SPACING)].append((x, y))
        placed.append((x, y))
    return placed


def _spread(points: Sequence[Point]) -> list[Point]:
    """Nudges close islands towards open water, which leaves room for their lanes and names."""
    xs, ys = zip(*points, strict=True)
    width, height = max(max(xs) - min(xs), 1), max(max(ys) - min(ys), 1)
    # The map's frame is square, so its shorter side can grow at no cost.
    side = max(width, height, _ROOMY_SIDE)
    wider, taller = (min(_ROOMY / SPACING, side / length) for length in (width, height))
    left, top, right, bottom = min(xs) * wider, min(ys) * taller, max(xs) * wider, max(ys) * taller
    spread = [(x * wider, y * taller) for x, y in points]
    for _ in range(_SPREADING_STEPS):
        nudged = [
            (min(max(x, left), right), min(max(y, top), bottom))
            for x, y in (_pushed(point, spread) for point in spread)
        ]
        if _least_distance(nudged) < SPACING - 2:
            break
        spread = nudged
    return spread


def _least_distance(points: Sequence[Point]) -> float:
    return min(math.dist(*pair) for pair in combinations(points, 2))


def _pushed(point: Point, others: Sequence[Point]) -> Point:
    x, y = point
    for other in others:
        across, down = point[0] - other[0], point[1] - other[1]
        # With its name an island is nearly square, so one at a corner counts as closer.
        distance = (abs(across) ** 3 + abs(down) ** 3) ** (1 / 3)
        if 0 < distance < _ROOMY:
            push = 8 * ((_ROOMY - distance) / (_ROOMY - SPACING)) ** 4 / distance
            x, y = x + push * across, y + push * down
    return x, y


def _outwards_from(centre: Point) -> Iterator[Point]:
    yield centre
    for ring in count(1):
        radius, steps = ring * SPACING / 2, 6 * ring
        for step in range(steps):
            angle = math.tau * step / steps
            yield centre[0] + radius * math.cos(angle), centre[1] + radius * math.sin(angle)
