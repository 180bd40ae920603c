"""Takes its author's words out of a map, for staff."""

from typing import Any

from games.engine.board import Board
from games.engine.board_format import board_to_json, read_board


def without_names(board: Board, name: str) -> Board:
    """The same map with numbered islands. Their ids go too, since they are made from the names."""
    numbers = {island: str(number) for number, island in enumerate(board.islands, start=1)}
    data: dict[str, Any] = board_to_json(board) | {"id": "custom", "name": name}
    for island in data["islands"]:
        island |= {"id": numbers[island["id"]], "name": f"Island {numbers[island['id']]}"}
    for key in ("lanes", "diagonals"):
        data[key] = [[numbers[end] for end in pair] for pair in data[key]]
    for bend in data.get("bends", ()):
        bend["lane"] = [numbers[end] for end in bend["lane"]]
    return read_board(data)
