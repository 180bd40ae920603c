"""Spreads a map over sheets of paper. Lengths are in millimetres, unless they are the picture's."""

import math
from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

from games.drawing.layout import Box, Layout
from languages.messages import Message


class Paper(NamedTuple):
    """What fits inside the margins. print.css has the same sizes."""

    name: str | Message
    width: int
    height: int


PAPERS = {
    "a4": Paper("A4", 190, 276),
    "letter": Paper(Message("Letter", context="size of paper"), 195, 258),
}
FOOT = 10  # under the map, for the sheet's number and the ruler
OVERLAP = 10
MOST_SHEETS = 64
PIECE = 14  # the side of a piece that is cut out
_LAND = 150  # about the width of an island in the picture, or of its clearing inside a coast
PLAYING_SCALE = 4 * PIECE / _LAND  # so that a base, a defense, a boat and an army stand in a row


class Tile(NamedTuple):
    number: int
    row: int
    column: int
    shows: Box  # of the picture


class Tiling(NamedTuple):
    layout: Layout
    is_landscape: bool
    width: int  # of the map's part of one sheet
    height: int
    columns: int
    rows: int

    @property
    def sheets(self) -> int:
        return self.columns * self.rows

    @property
    def joined(self) -> tuple[int, int]:
        """The size of all the sheets together."""
        across, down = self.width - OVERLAP, self.height - OVERLAP
        return self.columns * across + OVERLAP, self.rows * down + OVERLAP

    @property
    def scale(self) -> float:
        """Millimetres for each of the picture's units. The map grows to fill its sheets."""
        return min(self.joined[0] / self.layout.width, self.joined[1] / self.layout.height)

    @property
    def holds_pieces(self) -> bool:
        return self.scale >= PLAYING_SCALE

    @property
    def centimetres(self) -> tuple[int, int]:
        return math.ceil(self.joined[0] / 10), math.ceil(self.joined[1] / 10)

    def tiles(self) -> Iterator[Tile]:
        scale = self.scale
        left = (self.layout.width - self.joined[0] / scale) / 2
        top = (self.layout.height - self.joined[1] / scale) / 2
        for index, (row, column) in enumerate(product(range(self.rows), range(self.columns))):
            x = left + column * (self.width - OVERLAP) / scale
            y = top + row * (self.height - OVERLAP) / scale
            yield Tile(index + 1, row, column, Box(x, y, self.width / scale, self.height / scale))


def on_one_sheet(layout: Layout, paper: Paper) -> Tiling:
    return max(_tilings(layout, paper, 1), key=lambda each: each.scale)


def at_playing_size(layout: Layout, paper: Paper) -> Tiling:
    """The fewest sheets on which an island holds its pieces, or else the largest map allowed."""
    tilings = list(_tilings(layout, paper, MOST_SHEETS))
    if roomy := [each for each in tilings if each.holds_pieces]:
        return min(roomy, key=lambda each: (each.sheets, -each.scale))
    return max(tilings, key=lambda each: (each.scale, -each.sheets))


def _tilings(layout: Layout, paper: Paper, most: int) -> Iterator[Tiling]:
    for columns in range(1, most + 1):
        for rows in range(1, most // columns + 1):
            yield Tiling(layout, False, paper.width, paper.height - FOOT, columns, rows)
            yield Tiling(layout, True, paper.height, paper.width - FOOT, columns, rows)
