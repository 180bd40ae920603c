"""A Board to and from JSON in the shape of known-world.json."""

from collections.abc import Mapping
from typing import Any

from games.engine.board import Board, Island
from games.engine.cards import RESOURCES, listed
from games.engine.errors import Malformed
from games.engine.fields import read_list, read_number, read_object, read_text, read_word, shown
from games.engine.setup import seat_counts
from games.engine.text import read_name

MAX_ISLANDS = 200
MAX_NAME_LENGTH = 80
_MAX_COORDINATE = 1_000_000


def read_board(value: object, places: Mapping[str, str] | None = None) -> Board:
    """A Board from its JSON.

    Raises Malformed unless the map can be played by some number of players. `places` says for a
    message where each island is in its file, such as "row 5".
    """
    data = read_object(value, "A map")
    islands = _read_islands(read_list(data.get("islands"), 'The map\'s "islands"'))
    board = Board(
        id=read_text(data.get("id", "custom"), "The map's id", MAX_NAME_LENGTH),
        name=read_name(data.get("name", "Custom map"), "The map's name", MAX_NAME_LENGTH),
        width=_read_size(data.get("width", 1000), "The map's width"),
        height=_read_size(data.get("height", 1000), "The map's height"),
        islands=islands,
        lanes=_read_pairs(data.get("lanes"), "lanes", islands),
        diagonals=_read_pairs(data.get("diagonals", []), "diagonals", islands),
    )
    _check_playable(board, places)
    return board


def board_to_json(board: Board) -> dict[str, Any]:
    return {
        "id": board.id,
        "name": board.name,
        "width": board.width,
        "height": board.height,
        "diagonals": [list(pair) for pair in board.diagonals],
        "islands": [
            {
                "id": island.id,
                "name": island.name,
                "x": island.x,
                "y": island.y,
                "number": island.number,
                "resource": island.resource,
            }
            for island in board.islands.values()
        ],
        "lanes": [list(pair) for pair in board.lanes],
    }


def _read_islands(entries: list[Any]) -> dict[str, Island]:
    if not 3 <= len(entries) <= MAX_ISLANDS:
        raise Malformed(f"A map has 3 to {MAX_ISLANDS} islands; this one has {len(entries)}.")
    islands: dict[str, Island] = {}
    for place, entry in enumerate(entries, start=1):
        data = read_object(entry, f"Island {place}")
        name = read_name(data.get("name"), f"Island {place}: the name", MAX_NAME_LENGTH)
        what = f"Island {place} ({name})"
        island = Island(
            id=read_text(data.get("id"), f"{what}: the id", MAX_NAME_LENGTH),
            name=name,
            x=_read_coordinate(data.get("x"), f"{what}: x"),
            y=_read_coordinate(data.get("y"), f"{what}: y"),
            number=read_number(data.get("number"), f"{what}: the number", 1, 6),
            resource=read_word(data.get("resource"), f"{what}: the resource", RESOURCES),
        )
        if island.id in islands:
            raise Malformed(f"{what} has the same id as {islands[island.id].name}.")
        islands[island.id] = island
    return islands


def _read_coordinate(value: object, what: str) -> float:
    if (type(value) is int or type(value) is float) and abs(value) <= _MAX_COORDINATE:
        return value
    raise Malformed(f"{what} must be a number up to {_MAX_COORDINATE:,}, not {shown(value)}.")


def _read_size(value: object, what: str) -> float:
    size = _read_coordinate(value, what)
    if size <= 0:
        raise Malformed(f"{what} must be more than 0.")
    return size


def _read_pairs(
    value: object, key: str, islands: Mapping[str, Island]
) -> tuple[tuple[str, str], ...]:
    pairs: dict[frozenset[str], tuple[str, str]] = {}
    for place, entry in enumerate(read_list(value, f'The map\'s "{key}"'), start=1):
        what = f'Entry {place} of "{key}"'
        if not isinstance(entry, list) or len(entry) != 2:
            raise Malformed(f"{what} must name two islands, not {shown(entry)}.")
        for end in entry:
            if not isinstance(end, str) or end not in islands:
                raise Malformed(f"{what} names {shown(end)}, which is no island of this map.")
        if entry[0] == entry[1]:
            raise Malformed(f"{what} joins {islands[entry[0]].name} to itself.")
        # The islands' own strings, so that a map of many lanes holds each id once.
        pairs.setdefault(frozenset(entry), (islands[entry[0]].id, islands[entry[1]].id))
    return tuple(pairs.values())


def _check_playable(board: Board, places: Mapping[str, str] | None) -> None:
    reached = _mainland(board)
    cut_off = [island for island in board.islands.values() if island.id not in reached]
    if cut_off:
        named = cut_off if len(cut_off) <= 5 else cut_off[:4]
        more = [f"{len(cut_off) - 4} more"] if named != cut_off else []
        names = listed([*(island.name for island in named), *more])
        see = f" See {listed([places[island.id] for island in named])}." if places else ""
        raise Malformed(f"No lanes lead from the rest of the map to {names}.{see}")
    if not seat_counts(board):
        raise Malformed(
            "This map suits no number of players: it names no opposite islands for two, "
            "and three or four could run out of places for their castles."
        )


def _mainland(board: Board) -> set[str]:
    """The largest group of islands that lanes hold together."""
    groups: list[set[str]] = []
    for island in board.islands:
        if not any(island in group for group in groups):
            groups.append(set(board.distances_from(island)))
    return max(groups, key=len)
