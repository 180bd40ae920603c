"""Positions for the islands of a map that gives none, or only some.

Points are complex numbers here, and distances are in lanes until the sheet is sized.
"""

import cmath
import random
from collections.abc import Iterable, Mapping
from itertools import combinations, count
from math import ceil, pi, sqrt

from games.engine.board import Board

Point = tuple[float, float]
_Points = dict[str, complex]

SPACING = 180  # between the two nearest islands of a map laid out here
_MARGIN = 100
_SHEET = 1000
_LARGEST_SHEET = 100_000
_CLEARANCE = 0.4  # of a lane from an island that it passes, as a share of the spacing
_PASSES = 20
_PAIRS_TO_SPEND = 4000  # small maps get several tries, of which the tidiest is kept
_MOST_TRIES = 12


def lay_out(
    board: Board, given: Mapping[str, Point], keep_sheet: bool
) -> tuple[dict[str, Point], float, float]:
    """Every island's position, and the width and height of a sheet that holds them."""
    points = {island: complex(*point) for island, point in given.items()}
    if len(given) == len(board.islands):
        width, height = (board.width, board.height) if keep_sheet else _sheet_for(points)
        on_sheet = all(0 <= x <= width and 0 <= y <= height for x, y in given.values())
        # Without a sheet of their own they may be squares of a grid, or inches.
        if on_sheet and (keep_sheet or _nearest(points) >= SPACING / 4):
            return dict(given), width, height
    elif len(given) < 2:
        points = _from_lanes(board)
    else:
        points = _with_the_rest(board, points)
    return _on_new_sheet(points)


def lanes_over_islands(board: Board, points: Mapping[str, complex], clearance: float) -> int:
    return sum(
        abs(_from_lane(points[island], points[one], points[other])) < clearance
        for one, other in board.lanes
        for island in points
        if island not in (one, other)
    )


def _sheet_for(points: _Points) -> tuple[float, float]:
    right, bottom = max(p.real for p in points.values()), max(p.imag for p in points.values())
    width, height = (_SHEET if end < _SHEET else ceil(end) + _MARGIN for end in (right, bottom))
    return min(width, _LARGEST_SHEET), min(height, _LARGEST_SHEET)


def _nearest(points: _Points) -> float:
    return min(abs(one - other) for one, other in combinations(points.values(), 2))


def _on_new_sheet(points: _Points) -> tuple[dict[str, Point], float, float]:
    corner = complex(min(p.real for p in points.values()), min(p.imag for p in points.values()))
    extent = max(abs(point - corner) for point in points.values())
    unit = max(_nearest(points) / SPACING, extent / _LARGEST_SHEET, 1e-300)
    shifted = {island: (point - corner) / unit for island, point in points.items()}
    placed: dict[str, Point] = {
        island: (round(point.real) + _MARGIN, round(point.imag) + _MARGIN)
        for island, point in shifted.items()
    }
    width, height = (max(axis) + _MARGIN for axis in zip(*placed.values(), strict=True))
    return placed, width, height


def _from_lanes(board: Board) -> _Points:
    # Sorted, so that the order of a file's rows makes no difference.
    islands = sorted(board.islands)
    lanes = {island: board.distances_from(island) for island in islands}
    pairs = [(one, other, lanes[one][other]) for one, other in combinations(islands, 2)]
    # So many lanes can't be drawn without crossings, and avoiding islands would take too long.
    drawable = sorted(map(sorted, board.lanes)) if len(board.lanes) <= 3 * len(islands) else []
    tries = []
    for seed in range(min(_MOST_TRIES, 1 + _PAIRS_TO_SPEND // len(pairs))):
        points = _stretched(islands, list(pairs), random.Random(seed))
        tries.append(_upright(_spread(points, drawable if len(islands) <= 60 else [])))
    if len(tries) == 1 or not drawable:
        return tries[0]
    return min(tries, key=lambda points: _untidiness(board, points))


def _stretched(
    islands: list[str], pairs: list[tuple[str, str, int]], rng: random.Random
) -> _Points:
    """Pulls each pair towards its distance in lanes, ever more gently (stress minimisation)."""
    points = {island: complex(rng.random(), rng.random()) for island in islands}
    boldest = max(lanes for _, _, lanes in pairs) ** 2
    rng.shuffle(pairs)
    for done in range(_PASSES):
        boldness = boldest * (0.05 / boldest) ** (done / (_PASSES - 1))
        pairs.reverse()
        for one, other, lanes in pairs:
            gap = points[one] - points[other] or 1e-6
            pull = gap * (1 - lanes / abs(gap)) * min(1, boldness / lanes**2) / 2
            points[one] -= pull
            points[other] += pull
    return points


def _spread(points: _Points, lanes: Iterable[list[str]]) -> _Points:
    """Pushes islands off each other and off the lanes that pass them."""
    centre = sum(points.values()) / len(points)
    radius = max(abs(point - centre) for point in points.values())
    room = max(1, 0.6 * sqrt(len(points)) / radius)
    points = {island: (point - centre) * room for island, point in points.items()}
    for _ in range(_PASSES):
        for one, other in lanes:
            for island, point in points.items():
                away = _from_lane(point, points[one], points[other]) or 1e-6j
                if abs(away) < _CLEARANCE and island not in (one, other):
                    points[island] += away * (_CLEARANCE / abs(away) - 1)
        for one, other in combinations(points, 2):
            gap = points[one] - points[other] or 1e-6
            if abs(gap) < 1:
                push = gap * (1 / abs(gap) - 1) / 2
                points[one] += push
                points[other] -= push
    return points


def _upright(points: _Points) -> _Points:
    """The points, turned to fit the smallest square, which suits both phones and desktops."""

    def side(turn: complex) -> float:
        turned = [point * turn for point in points.values()]
        xs, ys = [point.real for point in turned], [point.imag for point in turned]
        return max(max(xs) - min(xs), max(ys) - min(ys))

    best = min((cmath.rect(1, step * pi / 36) for step in range(18)), key=side)
    return {island: point * best for island, point in points.items()}


def _untidiness(board: Board, points: _Points) -> tuple[int, float]:
    def parts(lane: tuple[str, str], ends: tuple[str, str]) -> bool:
        start, course = points[lane[0]], points[lane[1]] - points[lane[0]]
        one, other = (((points[end] - start) / course).imag for end in ends)
        return one * other < 0

    crossings = sum(
        parts(one, other) and parts(other, one)
        for one, other in combinations(board.lanes, 2)
        if not set(one) & set(other)
    )
    nearest = _nearest(points)
    return crossings + 3 * lanes_over_islands(board, points, 0.8 * _CLEARANCE * nearest), -nearest


def _from_lane(point: complex, start: complex, end: complex) -> complex:
    """The shortest way from a lane to the point."""
    along = ((point - start) / (end - start or 1)).real
    return point - start - (end - start) * min(1, max(0, along))


def _with_the_rest(board: Board, points: _Points) -> _Points:
    """Puts each island without a position in the nearest gap to its neighbours."""
    spacing = max(_nearest(points), 1e-3)
    lanes = board.distances_from(min(points))
    for island in sorted(lanes.keys() - points.keys(), key=lambda one: (lanes[one], one)):
        near = [points[other] for other in sorted(board.neighbours[island]) if other in points]
        middle = sum(near) / len(near)
        # A sunflower spiral visits spots evenly, from its middle outwards.
        spots = (
            middle + cmath.rect(spacing * sqrt(step) / 3, step * pi * (3 - sqrt(5)))
            for step in count()
        )
        points[island] = next(
            spot for spot in spots if all(abs(spot - point) >= spacing for point in points.values())
        )
    return points
