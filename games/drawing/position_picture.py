"""A position as pixels, pasted from tiles that other positions share."""

import re
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from typing import TYPE_CHECKING

from games.drawing.bent_lanes import detour
from games.drawing.coasts import coasts_of, land_art
from games.drawing.islands import island_art
from games.drawing.layout import Spot, layout_of
from games.drawing.marks import Marks
from games.drawing.overlays import arrow_art
from games.drawing.sea import lanes_layer, water_layer
from games.drawing.standalone import colour
from games.drawing.thumbnail import draw_thumbnail
from games.drawing.tiles import Box, Tile, blank, paste
from games.engine.board import Board
from games.engine.state import Holding, State

if TYPE_CHECKING:
    from PIL.Image import Image

# More would be specks, and slow to draw, so a larger map is drawn as in the lists of games.
MOST_ISLANDS, MOST_LANES = 40, 100
# Likewise for coasts that lie on top of each other or zigzag: as multiples of the picture's own.
_MOST_LAND_AREA, _MOST_COAST_LENGTH = 4, 15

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

    whole, is_small = (0, 0, layout.width, layout.height), _is_too_detailed(board)
    sea = "" if is_small else water_layer(board)
    if is_small:
        for tile in _thumbnail_tiles(draw_thumbnail(board, holdings), picture.width):
            paste(picture, tile)
    elif coasts_of(board):
        draw(sea, whole)
        sea = ""
        for markup, box in _lands(board, holdings):
            draw(markup, box)

    edge = max(8, round(2 / scale))
    ring = (
        f'<circle r="{_RING}" fill="#fff" fill-opacity="{0 if is_small else 0.3}" '
        f'stroke="{colour("--gold")}" stroke-width="{edge}"/>'
    )
    reach = _RING + edge
    for island, mark in marks.islands.items():
        if mark == "changed":
            draw(ring, (-reach, -reach, reach, reach), layout.spots[island])
    if is_small:
        return picture

    draw(sea + lanes_layer(board), whole)  # one tile, where no land lies between them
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


def _lands(board: Board, holdings: Mapping[str, Holding]) -> Iterator[tuple[str, Box]]:
    """The land inside each drawn coast, as far as it is in the picture."""
    layout = layout_of(board)
    for island, coast in coasts_of(board).items():
        left, top, width, height = map(round, coast.box)
        right, bottom = min(left + width + 2, layout.width), min(top + height + 2, layout.height)
        left, top = max(left - 2, 0), max(top - 2, 0)
        if left < right and top < bottom:
            land = land_art(coast, layout.spots[island], holdings.get(island))
            yield f"<defs>{coast.definition}</defs>{land}", (left, top, right, bottom)


def _is_too_detailed(board: Board) -> bool:
    layout, coasts = layout_of(board), coasts_of(board).values()
    area = sum(coast.box.width * coast.box.height for coast in coasts)
    length = sum(coast.length for coast in coasts)
    return (
        len(board.islands) > MOST_ISLANDS
        or len(board.lanes) > MOST_LANES
        or area > _MOST_LAND_AREA * layout.width * layout.height
        or length > _MOST_COAST_LENGTH * 2 * (layout.width + layout.height)
    )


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
        way = detour(board, arrow.source, arrow.target) or [[one.at, other.at]]
        xs, ys = ([round(point[axis]) for line in way for point in line] for axis in (0, 1))
        left, top, right, bottom = min(xs), min(ys), max(xs), max(ys)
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
