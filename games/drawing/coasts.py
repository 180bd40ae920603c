"""Land inside a coast that the map's author drew.

Each outline is written once, and the layers refer to it. The owner's colour lies inside the coast,
since a neighbour's may nearly touch it.
"""

import hashlib
from collections.abc import Mapping
from typing import NamedTuple

from games.drawing.islands import island_classes
from games.drawing.layout import Box, Spot, layout_of
from games.drawing.paths import Line, length_of, outline
from games.engine.board import Board
from games.engine.board_cache import cache_by_board
from games.engine.state import Holding

_CORNER = 18
_LAYERS = ("ground", "tint", "slope", "sand", "border")


class Coast(NamedTuple):
    key: str  # made from the outline, as a page may show several maps
    path: str
    box: Box
    length: float

    @property
    def definition(self) -> str:
        return (
            f'<path id="c{self.key}" d="{self.path}"/>'
            f'<clipPath id="in{self.key}"><use href="#c{self.key}"/></clipPath>'
        )


def coast_points(board: Board) -> dict[str, Line]:
    """The coasts in the picture's units, for the islands that have one."""
    place = layout_of(board).place
    return {
        island.id: [place((island.x + x, island.y + y)) for x, y in island.coast]
        for island in board.islands.values()
        if island.coast
    }


@cache_by_board(maxsize=32)
def coasts_of(board: Board) -> Mapping[str, Coast]:
    coasts = {}
    for island, points in coast_points(board).items():
        path, (xs, ys) = outline(points, _CORNER), zip(*points, strict=True)
        box = Box(min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys))
        key = hashlib.sha256(path.encode()).hexdigest()[:8]
        coasts[island] = Coast(key, path, box, length_of([*points, points[0]]))
    return coasts


def shallows(board: Board) -> str:
    """The outlines, and what lies around all of them under any land."""
    coasts = coasts_of(board).values()
    if not coasts:
        return ""
    keys = {coast.key: coast.definition for coast in coasts}
    every = "".join(f'<use href="#c{key}"/>' for key in keys)
    return (
        f"<defs>{''.join(keys.values())}</defs>"
        f'<g class="shallows">{every}</g>'
        f'<g class="bluff" transform="translate(0 6)">{every}</g><g class="strand">{every}</g>'
    )


def land_art(coast: Coast, spot: Spot, held: Holding | None) -> str:
    """`data-under` lets playback.js find the land under an island's pieces."""
    layers = "".join(f'<use href="#c{coast.key}" class="{layer}"/>' for layer in _LAYERS)
    return (
        f'<g class="shore {island_classes(spot, held)}" clip-path="url(#in{coast.key})" '
        f'data-under="translate({spot.x} {spot.y})">{layers}</g>'
    )
