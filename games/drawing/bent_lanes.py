"""The lanes of a hand-drawn map: straight, bent, or out by one edge and in at the other."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from html import escape
from itertools import pairwise
from typing import NamedTuple

from games.drawing.islands import natural_width, shortened
from games.drawing.layout import GUTTER, Layout, layout_of, wrap_axis
from games.drawing.paths import Line, Pen, length_of, without_end, without_start
from games.engine.board import Board, Point
from games.engine.board_cache import cache_by_board
from languages.current import ENGLISH, using
from languages.messages import t

CORNER = 70
_CLEAR_OF_PIECES = 66
_SIGN_PADDING = 20

Way = Sequence[Line]  # one line, or two if it wraps


class _Sign(NamedTuple):
    """Stands in the margin where a lane leaves the map, and says where it leads."""

    axis: int
    at: Point
    leads_to: str

    @property
    def words(self) -> str:
        # Translators: A signpost where a lane leaves the map. {name} is an island.
        return t("To {name}", name=self.leads_to)

    @property
    def length(self) -> int:
        return natural_width(self.words) + _SIGN_PADDING


class _Bent(NamedTuple):
    ways: Mapping[tuple[str, str], Way]  # in both directions
    edges: Sequence[Sequence[_Sign]]  # each sign where its lane meets the edge


def lane_way(board: Board, source: str, target: str) -> Way:
    spots = layout_of(board).spots
    return _bent(board).ways.get((source, target)) or [[spots[source].at, spots[target].at]]


def lane_path(board: Board, one: str, other: str) -> str:
    """It stops short of the pieces, but names both ends, by which prebuilt-sheets.js finds it."""
    way = lane_way(board, one, other)
    pen = Pen(way[0][0])
    for line in trimmed(way, _CLEAR_OF_PIECES, _CLEAR_OF_PIECES):
        pen.follow(line, CORNER)
    pen.step("m", way[-1][-1])
    return f"{pen.path}L{pen.at[0]} {pen.at[1]}"


def path_of(way: Way) -> str:
    pen = Pen(way[0][0])
    for line in way:
        pen.follow(line, CORNER)
    return pen.path


def trimmed(way: Way, start: float, end: float) -> Way:
    """Without that much of each end, but never with nothing left."""
    lines = list(way)
    most = 0.4 if len(lines) == 1 else 0.7
    start, end = min(start, most * length_of(lines[0])), min(end, most * length_of(lines[-1]))
    lines[0] = without_start(lines[0], start)
    lines[-1] = without_end(lines[-1], end)
    return lines


def detour(board: Board, source: str, target: str) -> Way | None:
    """The way for an arrow, unless it may go straight.

    A voyage of several lanes goes over the edge if the fewest lanes between its ends do.
    """
    if not board.bends:
        return None
    ways = _bent(board).ways
    if target in board.neighbours[source]:
        return ways.get((source, target))
    distances, route = _distances(board, target), [source]
    while route[-1] != target:
        route.append(min(board.neighbours[route[-1]], key=distances.__getitem__))
    crossings = [ways[leg] for leg in pairwise(route) if len(ways.get(leg, ())) > 1]
    if len(crossings) != 1:
        return None
    (leaving, arriving), spots = crossings[0], layout_of(board).spots
    return [[spots[source].at, leaving[-1]], [arriving[0], spots[target].at]]


@cache_by_board(maxsize=256)
def _distances(board: Board, island: str) -> Mapping[str, int]:
    return board.distances_from(island)


def edge_signs(board: Board) -> str:
    art = ""
    for sign in (each for edge in _bent(board).edges for each in _apart(edge, layout_of(board))):
        x, y = map(round, sign.at)
        turn = "" if sign.axis else f"rotate({-90 if x < GUTTER else 90})"
        art += (
            f'<g class="signpost" transform="translate({x} {y}){turn}">'
            f'<rect x="{-sign.length // 2}" y="-19" width="{sign.length}" height="38" rx="19"/>'
            f'<text class="leads-to" y="9" textLength="{sign.length - _SIGN_PADDING}" '
            f'lengthAdjust="spacingAndGlyphs">{escape(sign.words)}</text></g>'
        )
    return art


@cache_by_board(maxsize=32)
def _bent(board: Board) -> _Bent:
    layout = layout_of(board)
    lines: dict[tuple[str, str], list[list[Point]]] = {}
    edges: dict[tuple[int, float], list[tuple[_Sign, list[Point]]]] = defaultdict(list)
    for bend in board.bends:
        ends = [layout.spots[end] for end in bend.lane]
        points = [ends[0].at, *map(layout.place, bend.via), ends[1].at]
        if not bend.wraps:
            lines[bend.lane] = [points]
            continue
        axis = wrap_axis(board, bend)
        halves = _halves(points, axis, layout)
        lines[bend.lane] = [half for half, _ in halves]
        for (half, at), far in zip(halves, reversed(ends), strict=True):
            sign = _Sign(axis, at, shortened(far.island.name))
            edges[axis, at[axis]].append((sign, half))
    signs = []
    for crossing in edges.values():
        crossing.sort(key=lambda each: each[0].at)
        signs.append([sign for sign, _ in crossing])
        with using(ENGLISH.code):  # the lanes are the same for every reader
            spread = _apart(signs[-1], layout)
        for sign, (_, half) in zip(spread, crossing, strict=True):
            half.append(sign.at)
    ways: dict[tuple[str, str], Way] = {}
    for (one, other), (first, *rest) in lines.items():
        way = [without_end(first, 19), without_end(rest[0], 19)[::-1]] if rest else [first]
        ways[one, other], ways[other, one] = way, [line[::-1] for line in reversed(way)]
    return _Bent(ways, signs)


def _halves(points: list[Point], axis: int, layout: Layout) -> list[tuple[list[Point], Point]]:
    """From each island outwards, with where it meets the edge. The longest step is the jump."""
    cut = max(range(1, len(points)), key=lambda n: abs(points[n][axis] - points[n - 1][axis]))
    halves = points[:cut], points[cut:][::-1]
    one, other = halves[0][-1], halves[1][-1]
    low, high = GUTTER / 2, (layout.height if axis else layout.width) - GUTTER / 2
    edges = (low, high) if one[axis] < other[axis] else (high, low)
    before, after = abs(edges[0] - one[axis]), abs(edges[1] - other[axis])
    along = one[1 - axis] + (other[1 - axis] - one[1 - axis]) * before / (before + after)
    return [
        (half, (along, edge) if axis else (edge, along))
        for half, edge in zip(halves, edges, strict=True)
    ]


def _apart(signs: Sequence[_Sign], layout: Layout) -> list[_Sign]:
    """Slides the signs of one edge along it, until none covers another or sticks out."""
    side = layout.width if signs[0].axis else layout.height
    placed, free, needed = [], 0.0, sum(sign.length for sign in signs)
    squeeze = min(1, side / needed)
    for sign in signs:
        start = min(max(free, sign.at[1 - sign.axis] - sign.length / 2), side - needed * squeeze)
        along, edge = start + sign.length * squeeze / 2, sign.at[sign.axis]
        placed.append(sign._replace(at=(along, edge) if sign.axis else (edge, along)))
        free, needed = start + sign.length * squeeze, needed - sign.length
    return placed
