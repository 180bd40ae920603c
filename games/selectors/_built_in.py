"""Whether a map is one of the site's own."""

from games.engine.board import Board
from games.engine.board_format import board_to_json
from games.maps import built_in_maps


def is_built_in(board: Board) -> bool:
    """Also true of a built-in map that was uploaded unchanged. Only games on these are rated."""
    built_in = built_in_maps().get(board.id)
    if built_in is None:
        return False
    return built_in is board or board_to_json(built_in) == board_to_json(board)
