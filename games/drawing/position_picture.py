"""A position as pixels, pasted from tiles that other positions share."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import TYPE_CHECKING

from games.drawing.islands import island_art
from games.drawing.layout import Spot, layout_of
from games.drawing.marks import Marks
from games.drawing.overlays import arrow_art
from games.drawing.sea import sea_layer
from games.drawing.standalone import colour
from games.drawing.thumbnail import draw_thumbnail
from games.drawing.tiles import Box, Tile, blank, paste
from games.engine.board import Board
from games.engine.state import Holding, State

if TYPE_CHECKING:
    from PIL.Image import Image

# More would be specks, and slow to draw, so a larger map is drawn as in the lists of games.
MOST_ISLANDS, MOST_LANES = 40, 100

_RING = 104  # in the board's units: just clear of an island
_ISLAND = -124, -124, 124, 124
_PIECE = -104, -48, 104, 72
_NAME = -104, 30, 104, 104
_ARROW_HEAD = 40


def draw_position(position: State | Board, marks: Marks, width: int, height: int) -> "Image":
    """The board, as large as fits. A changed island gets a ring, which shows better than a glow."""
    board = position.board if isinstance(position, State) else position
    holdings = position.islands if isinstance(position, State) else {}
    layout = layout_of(board)
    scale = min(width / layout.width, height / layout.height)
    across, down = (max(1, round(side * scale)) for side in (layout.width, layout.height))
    picture = blank(across, down, colour("--sea"))

    def draw(markup: str, box: Box, spot: Spot | None = None) -> None:
        x, y = (spot.x, spot.y) if spot else (0, 0)
        paste(picture, Tile(markup, box, scale), x * scale, y * scale)

    edge = max(8, round(2 / scale))
    ring = (
        f'<circle r="{_RING}" fill="#fff" fill-opacity=".3" stroke="{colour("--gold")}" '
        f'stroke-width="{edge}"/>'
    )
    reach = _RING + edge
    for island, mark in marks.islands.items():
        if mark == "changed":
            draw(ring, (-reach, -reach, reach, reach), layout.spots[island])

    if len(board.islands) > MOST_ISLANDS or len(board.lanes) > MOST_LANES:
        for tile in _thumbnail_tiles(draw_thumbnail(board, holdings), picture.width):
            paste(picture, tile)
        return picture

    draw(sea_layer(board), (0, 0, layout.width, layout.height))
    arrows = list(_arrows(board, marks))
    for under, _, box in arrows:
        if under:
            draw(under, box)
    for island, spot in layout.spots.items():
        for markup, box in _island_parts(spot, holdings.get(island)):
            draw(markup, box, spot)
        if island in marks.threatened:
            draw('<use href="#art-danger"/>', _ISLAND, spot)
    for _, over, box in arrows:
        draw(over, box)
    return picture


@lru_cache(maxsize=1024)
def _island_parts(spot: Spot, held: Holding | None) -> list[tuple[str, Box]]:
    """The land, each piece and the name. Few whole islands look alike, but their parts do."""
    art = island_art(spot._replace(x=0, y=0), held)
    opening, *elements = re.findall(r"<text.*?</text>|<[^/][^>]*>", art)
    name = next(index for index, each in enumerate(elements) if 'class="ribbon"' in each)
    number = next(index for index, each in enumerate(elements) if 'class="number"' in each)
    on_any_land = opening.replace(f" {spot.island.resource}", "")
    return [
        (f"{opening}{''.join(elements[: number + 1])}</g>", _ISLAND),
        *((f"{on_any_land}{piece}</g>", _PIECE) for piece in elements[number + 1 : name]),
        (f"{on_any_land}{''.join(elements[name:])}</g>", _NAME),
    ]


def _arrows(board: Board, marks: Marks) -> Iterator[tuple[str, str, Box]]:
    spots = layout_of(board).spots
    for arrow in marks.arrows:
        one, other = spots[arrow.source], spots[arrow.target]
        # A label couldn't be read at this size.
        under, over = arrow_art(arrow, board, with_label=False)
        (left, right), (top, bottom) = sorted((one.x, other.x)), sorted((one.y, other.y))
        bow = _ARROW_HEAD + (right - left + bottom - top) // 12
        yield under, over, (left - bow, top - bow, right + bow, bottom + bow)


def _thumbnail_tiles(thumbnail: str, width: int) -> Iterable[Tile]:
    """The lanes, which no move changes, and then the islands."""
    across, down = map(int, re.findall(r'viewBox="0 0 (\d+) (\d+)"', thumbnail)[0])
    lanes, *islands = re.findall(r"<path[^>]*>", thumbnail)
    return (
        Tile(markup, (0, 0, across, down), width / across, "thumbnail")
        for markup in (lanes, "".join(islands))
    )
