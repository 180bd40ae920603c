"""A Board to and from JSON in the shape of known-world.json."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from games.engine.board import Bend, Board, Island, Point
from games.engine.cards import RESOURCES
from games.engine.errors import Malformed
from games.engine.fields import read_list, read_number, read_object, read_text, read_word, shown
from games.engine.setup import seat_counts
from games.engine.text import read_name
from languages.formats import listed

MAX_ISLANDS = 200
MAX_NAME_LENGTH = 80
MAX_COAST_POINTS = 80
MAX_COAST_POINTS_IN_A_MAP = 4000
MAX_BEND_POINTS = 4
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
    if data.get("bends") is not None:
        board = replace(board, bends=_read_bends(data["bends"], board))
    _check_playable(board, places)
    if board.is_hand_drawn:
        _check_drawing(board)
    return board


def board_to_json(board: Board) -> dict[str, Any]:
    """Coasts and bends are written only where there are some, so other maps keep their digests."""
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
                **({"coast": [list(point) for point in island.coast]} if island.coast else {}),
            }
            for island in board.islands.values()
        ],
        "lanes": [list(pair) for pair in board.lanes],
        **({"bends": [_bend_to_json(bend) for bend in board.bends]} if board.bends else {}),
    }


def _bend_to_json(bend: Bend) -> dict[str, Any]:
    via = [list(point) for point in bend.via]
    return {"lane": list(bend.lane), "via": via, **({"wraps": True} if bend.wraps else {})}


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
            coast=_read_coast(data.get("coast"), f"{what}: the coast"),
        )
        if island.id in islands:
            raise Malformed(f"{what} has the same id as {islands[island.id].name}.")
        islands[island.id] = island
    return islands


def _read_coast(value: object, what: str) -> tuple[Point, ...]:
    if value is None or value == []:
        return ()
    entries = read_list(value, what)
    if not 3 <= len(entries) <= MAX_COAST_POINTS:
        raise Malformed(f"{what} needs 3 to {MAX_COAST_POINTS} points, and it has {len(entries)}.")
    return _read_points(entries, what)


def _read_bends(value: object, board: Board) -> tuple[Bend, ...]:
    lanes = set(map(frozenset, board.lanes))
    bends: dict[frozenset[str], Bend] = {}
    for place, entry in enumerate(read_list(value, 'The map\'s "bends"'), start=1):
        data = read_object(entry, f"Bend {place}")
        lane = _read_pair(data.get("lane"), f"Bend {place}: the lane", board.islands)
        ends = " to ".join(board.islands[end].name for end in lane)
        what = f"Bend {place} ({ends})"
        if frozenset(lane) not in lanes:
            raise Malformed(f"{what}: no lane joins these islands.")
        if frozenset(lane) in bends:
            raise Malformed(f"{what}: an earlier bend is for the same lane.")
        via, wraps = read_list(data.get("via", []), f'{what}: "via"'), data.get("wraps", False)
        if len(via) > MAX_BEND_POINTS:
            raise Malformed(f"{what} has {len(via)} points, and the most is {MAX_BEND_POINTS}.")
        if not isinstance(wraps, bool):
            raise Malformed(f'{what}: "wraps" must be true or false, not {shown(wraps)}.')
        bends[frozenset(lane)] = Bend(lane, _read_points(via, what), wraps)
    return tuple(bend for bend in bends.values() if bend.via or bend.wraps)


def _read_points(entries: list[Any], what: str) -> tuple[Point, ...]:
    points = []
    for place, entry in enumerate(entries, start=1):
        point = f"{what}, point {place}"
        if not isinstance(entry, list) or len(entry) != 2:
            raise Malformed(f"{point} must be two numbers, not {shown(entry)}.")
        x, y = entry
        points.append((_read_coordinate(x, f"{point}: x"), _read_coordinate(y, f"{point}: y")))
    return tuple(points)


def _check_drawing(board: Board) -> None:
    """A coast may run over the map's edge, where it is cut off. All else must be on the map."""
    count = sum(len(island.coast) for island in board.islands.values())
    if count > MAX_COAST_POINTS_IN_A_MAP:
        raise Malformed(
            f"A map's coasts can have {MAX_COAST_POINTS_IN_A_MAP:,} points in all, "
            f"and these have {count:,}."
        )
    size = f"the map, which is {board.width:g} wide and {board.height:g} high"

    def is_on_map(x: float, y: float) -> bool:
        return 0 <= x <= board.width and 0 <= y <= board.height

    for island in board.islands.values():
        if not is_on_map(island.x, island.y):
            raise Malformed(f"{island.name} lies outside {size}.")
        if any(abs(x) > board.width or abs(y) > board.height for x, y in island.coast):
            raise Malformed(f"The coast of {island.name} reaches too far for {size}.")
    for bend in board.bends:
        if not all(is_on_map(*point) for point in bend.via):
            one, other = (board.islands[end].name for end in bend.lane)
            raise Malformed(f"The lane from {one} to {other} bends outside {size}.")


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
        pair = _read_pair(entry, f'Entry {place} of "{key}"', islands)
        pairs.setdefault(frozenset(pair), pair)
    return tuple(pairs.values())


def _read_pair(entry: object, what: str, islands: Mapping[str, Island]) -> tuple[str, str]:
    if not isinstance(entry, list) or len(entry) != 2:
        raise Malformed(f"{what} must name two islands, not {shown(entry)}.")
    for end in entry:
        if not isinstance(end, str) or end not in islands:
            raise Malformed(f"{what} names {shown(end)}, which is no island of this map.")
    if entry[0] == entry[1]:
        raise Malformed(f"{what} joins {islands[entry[0]].name} to itself.")
    # The islands' own strings, so that a map of many lanes holds each id once.
    return islands[entry[0]].id, islands[entry[1]].id


def _check_playable(board: Board, places: Mapping[str, str] | None) -> None:
    if cut_off := islands_cut_off(board):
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


def islands_cut_off(board: Board) -> list[Island]:
    """Those outside the largest group of islands that lanes hold together."""
    groups: list[set[str]] = []
    for island in board.islands:
        if not any(island in group for group in groups):
            groups.append(set(board.distances_from(island)))
    mainland = max(groups, key=len)
    return [island for island in board.islands.values() if island.id not in mainland]
