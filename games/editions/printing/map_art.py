"""The map's sheets as SVG. All share one copy of the scenery, and each has only its own islands."""

from games.drawing.bent_lanes import edge_signs
from games.drawing.coasts import coasts_of
from games.drawing.islands import island_art
from games.drawing.layout import MARGIN
from games.drawing.sea import lanes_path
from games.editions.printing.tiles import OVERLAP, Tile, Tiling
from games.engine.board import Board

_JOINS = (0.15, 0.5, 0.85)  # where the marks stand along an edge


def scenery(board: Board) -> str:
    coasts, lanes = coasts_of(board), lanes_path(board)
    shallows = "".join(coast.path for coast in coasts.values())
    lands = "".join(
        f'<path class="paper-land {board.islands[island].resource}" d="{coast.path}"/>'
        for island, coast in coasts.items()
    )
    return (
        f'<g id="scenery"><path class="paper-shallows" d="{shallows}"/>{lands}'
        f'<path class="paper-lane-edges" d="{lanes}"/><path class="paper-lanes" d="{lanes}"/>'
        f"{edge_signs(board)}</g>"
    )


def tile_art(tiling: Tiling, tile: Tile) -> str:
    islands = "".join(
        island_art(spot, None)
        for spot in tiling.layout.spots.values()
        if tile.shows.distance_to(*spot.at) < 1.5 * MARGIN
    )
    size = f'width="{tiling.width}" height="{tiling.height}"'
    view = " ".join(f"{length:.2f}" for length in tile.shows)
    return (
        f'<svg class="board" viewBox="0 0 {tiling.width} {tiling.height}" aria-hidden="true">'
        f'<svg {size} viewBox="{view}"><use href="#scenery"/>{islands}</svg>'
        f"{_joins(tiling, tile)}</svg>"
    )


def _joins(tiling: Tiling, tile: Tile) -> str:
    """Two sheets have the same marks in the middle of their overlap, where the later one is cut."""
    width, height, inset = tiling.width, tiling.height, OVERLAP // 2
    xs = [inset] * (tile.column > 0) + [width - inset] * (tile.column < tiling.columns - 1)
    ys = [inset] * (tile.row > 0) + [height - inset] * (tile.row < tiling.rows - 1)
    places = [(x, round(height * along)) for x in xs for along in _JOINS]
    places += [(round(width * along), y) for y in ys for along in _JOINS]
    marks = "".join(f"M{x - 4} {y}h8m-4-4v8m0-6a2 2 0 0 0 0 4a2 2 0 0 0 0-4" for x, y in places)
    cuts = f"M{inset} 0v{height}" * (tile.column > 0) + f"M0 {inset}h{width}" * (tile.row > 0)
    return f'<path class="cut" d="{cuts}"/><path class="join" d="{marks}"/>'
