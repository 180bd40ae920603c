"""The geometry of the report's pictures. Lengths are text, which no locale may reformat."""

import math
from collections.abc import Mapping
from typing import NamedTuple

from games.bots.trials.estimates import Share
from games.bots.trials.findings import in_percent
from games.drawing.layout import layout_of
from games.engine.board import Board
from languages.messages import t

_MOST_COLUMNS = 20
_COLUMN_WIDTHS = (1, 2, 5, 10, 20, 50)
_WIDEST_GLOW = 0.6  # of the distance between islands


class Bar(NamedTuple):
    side: int  # which of the editions
    share: Share
    length: str
    low: str
    high: str

    @property
    def percent(self) -> str:
        return in_percent(self.share.value)

    @property
    def range(self) -> str:
        _, low, high = map(in_percent, self.share.estimate)
        # Translators: A range of numbers.
        return t("{low} to {high}", low=low, high=high)


class Bars(NamedTuple):
    rows: list[tuple[str, list[Bar]]]
    fair: str  # where a fair share is marked, if anywhere


def bars(sides: Mapping[int, Mapping[str, Share]], fair: float = 0, zoom: bool = False) -> Bars:
    """A row for each label, with a bar in it for each side. Unless zoomed, they run to 100%."""
    highs = (share.estimate.high for shares in sides.values() for share in shares.values())
    top = max([2 * fair, *highs]) if zoom else 1
    rows: dict[str, list[Bar]] = {}
    for side, shares in sides.items():
        for label, share in shares.items():
            lengths = (f"{value / top:.1%}" for value in share.estimate)
            rows.setdefault(label, []).append(Bar(side, share, *lengths))
    return Bars(list(rows.items()), f"{fair / top:.1%}" if fair else "")


class Column(NamedTuple):
    first: int
    last: int
    games: int
    left: str
    width: str
    height: str

    @property
    def span(self) -> str:
        if self.first == self.last:
            return str(self.first)
        return t("{low} to {high}", low=self.first, high=self.last)


class Histogram(NamedTuple):
    columns: list[Column]
    ticks: list[tuple[str, int]]


def histogram(games_by_value: Mapping[int, int], most: int) -> Histogram:
    """From 0 to `most`, so that two can share a scale."""
    step = next(each for each in _COLUMN_WIDTHS if most < each * _MOST_COLUMNS)
    heights = [0] * (most // step + 1)
    for value, games in games_by_value.items():
        heights[value // step] += games
    count, tallest = len(heights), max(*heights, 1)
    columns = [
        Column(
            at * step,
            (at + 1) * step - 1,
            games,
            f"{(at + 0.06) / count:.1%}",
            f"{0.88 / count:.1%}",
            f"{max(games / tallest, 0.015):.1%}",
        )
        for at, games in enumerate(heights)
        if games
    ]
    # A column of one value has its number beneath it, and a wider one at its left edge.
    ticks = [
        (f"{(at + 0.5 * (step == 1)) / count:.1%}", at * step)
        for at in range(0, count, math.ceil(count / 5))
    ]
    return Histogram(columns, ticks)


class HeatMap(NamedTuple):
    view_box: str
    glows: list[tuple[str, str, str, str]]  # x, y, radius and opacity


def heat_map(board: Board, attacks: Mapping[str, float]) -> HeatMap:
    """A glow's area and its strength grow with the attacks on its island."""
    layout, most = layout_of(board), max(attacks.values(), default=1)
    glows = [
        (
            str(layout.spots[island].x),
            str(layout.spots[island].y),
            f"{_WIDEST_GLOW * layout.spacing * math.sqrt(mean / most):.0f}",
            f"{(mean / most) ** 1.5:.2f}",
        )
        for island, mean in attacks.items()
    ]
    return HeatMap(f"0 0 {layout.width} {layout.height}", glows)
