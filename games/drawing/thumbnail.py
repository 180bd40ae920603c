"""A small picture for lists and previews, which needs none of the artwork."""

import math
from collections import defaultdict
from collections.abc import Mapping
from html import escape

from games.drawing.bent_lanes import lane_way
from games.drawing.coasts import coast_points
from games.drawing.layout import layout_of
from games.drawing.paths import Line, Pen
from games.engine.board import Board
from games.engine.board_cache import cache_by_board
from games.engine.state import Holding

_SHRINK = 10  # whole numbers at this scale keep the markup short
_DETAIL = 90  # steps of a coast that would reach across the picture
_EMBLEMS = (
    "m-7 0a7 7 0 1 0 14 0a7 7 0 1 0-14 0",
    "m0-8l8 8-8 8-8-8z",
    "m0-8l8 14h-16z",
    "m-6-6h12v12h-12z",
)
_KEEP = "m-3 3v-6h2v2h2v-2h2v6z"


def draw_thumbnail(board: Board, holdings: Mapping[str, Holding], label: str = "") -> str:
    """The map as a small SVG.

    Without holdings, islands show their resources. Without a label it is decoration.
    """
    size, lanes, places, coasts = _outline(board)
    lands: dict[str, str] = defaultdict(str)
    paths: dict[str, str] = defaultdict(str)
    for island, place in places.items():
        held = holdings.get(island)
        if island in coasts:
            unheld = "unheld" if holdings else board.islands[island].resource
            lands[f"region seat-{held.seat}" if held else f"region {unheld}"] += coasts[island]
        if held:
            paths[f"held seat-{held.seat}"] += place + _EMBLEMS[held.seat]
        elif island not in coasts:
            paths["free" if holdings else f"land {board.islands[island].resource}"] += f"{place}h0"
    castles = [island for island, held in holdings.items() if held.castle and island in places]
    if keeps := "".join(places[island] + _KEEP for island in castles):
        paths["keep"] = keeps
    shapes = "".join(f'<path class="{kind}" d="{path}"/>' for kind, path in (lands | paths).items())
    role = f'role="img" aria-label="{escape(label)}"' if label else 'aria-hidden="true"'
    return (
        f'<svg class="thumbnail" viewBox="0 0 {size}" {role}>'
        f'<path class="lanes" d="{lanes}"/>{shapes}</svg>'
    )


@cache_by_board(maxsize=128)  # for large maps: a list of games draws the same one many times
def _outline(board: Board) -> tuple[str, str, dict[str, str], dict[str, str]]:
    layout = layout_of(board)
    at = {
        island: f"{round(spot.x / _SHRINK)} {round(spot.y / _SHRINK)}"
        for island, spot in layout.spots.items()
    }
    step = max(layout.width, layout.height) / _DETAIL
    if board.is_hand_drawn:
        lanes = "".join(_small(line, 0) for lane in board.lanes for line in lane_way(board, *lane))
    else:
        lanes = "".join(f"M{at[one]} {at[other]}" for one, other in board.lanes)
    return (
        f"{round(layout.width / _SHRINK)} {round(layout.height / _SHRINK)}",
        lanes,
        {island: f"M{place}" for island, place in at.items()},
        {island: f"{_small(points, step)}z" for island, points in coast_points(board).items()},
    )


def _small(line: Line, least_step: float) -> str:
    kept = [line[0]]
    for point in line[1:]:
        if math.dist(point, kept[-1]) >= least_step:
            kept.append(point)
    points = [(x / _SHRINK, y / _SHRINK) for x, y in (kept if len(kept) > 3 else line)]
    pen = Pen(points[0])
    for point in points[1:]:
        pen.step("l", point)
    return pen.path
