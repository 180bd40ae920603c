"""A Board to and from JSON in the shape of known-world.json."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any, TypeGuard

from games.engine.board import Bend, Board, Island, Point
from games.engine.cards import RESOURCES
from games.engine.errors import Malformed
from games.engine.fields import (
    Subject,
    field_of,
    read_list,
    read_number,
    read_object,
    read_text,
    read_word,
    shown,
)
from games.engine.setup import seat_counts
from games.engine.text import read_name
from languages.formats import number
from languages.messages import Message

MAX_ISLANDS = 200
MAX_NAME_LENGTH = 80
MAX_COAST_POINTS = 80
MAX_COAST_POINTS_IN_A_MAP = 4000
MAX_BEND_POINTS = 4
_MIN_ISLANDS = 3
_MAX_COORDINATE = 1_000_000
SIZES = {"width": Message("The map's width"), "height": Message("The map's height")}
_ISLAND_FIELDS = {
    # Translators: {place} is a place in a file, such as "Island 3 (Elba)" or "Row 5".
    "id": Message("{place}: the id"),
    # Translators: {place} is a place in a file, such as "Island 3 (Elba)" or "Row 5".
    "name": Message("{place}: the name"),
    # Translators: {place} is a place in a file, such as "Island 3 (Elba)" or "Row 5".
    "number": Message("{place}: the number"),
    # Translators: {place} is a place in a file, such as "Island 3 (Elba)" or "Row 5".
    "resource": Message("{place}: the resource"),
    # Translators: {place} is a place in a file, such as "Island 3 (Elba)" or "Row 5".
    "coast": Message("{place}: the coast"),
}


def read_board(value: object, places: Mapping[str, Message] | None = None) -> Board:
    """A Board from its JSON.

    Raises Malformed unless the map can be played by some number of players. `places` says for a
    message where each island is in its file, such as "row 5".
    """
    data = read_object(value, Message("A map"))
    islands = _read_islands(read_list(data.get("islands"), map_field("islands")))
    board = Board(
        id=read_text(data.get("id", "custom"), Message("The map's id"), MAX_NAME_LENGTH),
        name=read_name(data.get("name", "Custom map"), Message("The map's name"), MAX_NAME_LENGTH),
        width=_read_size(data.get("width", 1000), SIZES["width"]),
        height=_read_size(data.get("height", 1000), SIZES["height"]),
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


def map_field(key: str) -> Message:
    # Translators: {key} is the English name of a field in a file.
    return Message('The map\'s "{key}"', key=key)


def island_field(place: Subject, key: str) -> Message:
    return _ISLAND_FIELDS[key].with_values(place=place)


def nth_island(position: int) -> Message:
    return Message("Island {number}", number=position)


def nth_bend(position: int) -> Message:
    # Translators: A bend in the line that is drawn for a lane.
    return Message("Bend {number}", number=position)


def nth_entry(position: int, key: str) -> Message:
    # Translators: {key} is the English name of a list in a file.
    return Message('Entry {number} of "{key}"', number=position, key=key)


def with_name(place: Subject, name: Subject) -> Message:
    # Translators: As in "Row 5 (Elba)".
    return Message("{place} ({name})", place=place, name=name)


def check_island_count(count: int) -> None:
    if not _MIN_ISLANDS <= count <= MAX_ISLANDS:
        raise Malformed(
            "A map has {least} to {most} islands; this one has {number}.",
            least=_MIN_ISLANDS,
            most=MAX_ISLANDS,
            number=count,
        )


def read_ends(entry: object, what: Subject) -> list[Any]:
    if not isinstance(entry, list) or len(entry) != 2:
        # Translators: {what} names a value in a file, and may be plural.
        raise Malformed("{what} must name two islands, not {value}.", what=what, value=shown(entry))
    return entry


def is_coordinate(value: object) -> TypeGuard[float]:
    return (type(value) is int or type(value) is float) and abs(value) <= _MAX_COORDINATE


def bad_coordinate(value: object, what: Subject) -> Malformed:
    # Translators: {what} names a value in a file, and may be plural.
    return Malformed(
        "{what} must be a number up to {most}, not {value}.",
        what=what,
        most=number(_MAX_COORDINATE),
        value=shown(value),
    )


def _bend_to_json(bend: Bend) -> dict[str, Any]:
    via = [list(point) for point in bend.via]
    return {"lane": list(bend.lane), "via": via, **({"wraps": True} if bend.wraps else {})}


def _read_islands(entries: list[Any]) -> dict[str, Island]:
    check_island_count(len(entries))
    islands: dict[str, Island] = {}
    for place, entry in enumerate(entries, start=1):
        data = read_object(entry, nth_island(place))
        name = read_name(data.get("name"), island_field(nth_island(place), "name"), MAX_NAME_LENGTH)
        what = with_name(nth_island(place), name)
        island = Island(
            id=read_text(data.get("id"), island_field(what, "id"), MAX_NAME_LENGTH),
            name=name,
            x=_read_coordinate(data.get("x"), field_of(what, "x")),
            y=_read_coordinate(data.get("y"), field_of(what, "y")),
            number=read_number(data.get("number"), island_field(what, "number"), 1, 6),
            resource=read_word(data.get("resource"), island_field(what, "resource"), RESOURCES),
            coast=_read_coast(data.get("coast"), island_field(what, "coast")),
        )
        if island.id in islands:
            # Translators: {place} is a place in a file, such as "Island 3 (Elba)" or "Row 5".
            raise Malformed(
                "{place} has the same id as {other}.", place=what, other=islands[island.id].name
            )
        islands[island.id] = island
    return islands


def _read_coast(value: object, what: Subject) -> tuple[Point, ...]:
    if value is None or value == []:
        return ()
    entries = read_list(value, what)
    if not 3 <= len(entries) <= MAX_COAST_POINTS:
        # Translators: {coast} is as in "Island 3 (Elba): the coast".
        raise Malformed(
            "{coast} needs 3 to {most} points, and it has {number}.",
            coast=what,
            most=MAX_COAST_POINTS,
            number=len(entries),
        )
    return _read_points(entries, what)


def _read_bends(value: object, board: Board) -> tuple[Bend, ...]:
    lanes = set(map(frozenset, board.lanes))
    bends: dict[frozenset[str], Bend] = {}
    for place, entry in enumerate(read_list(value, map_field("bends")), start=1):
        data = read_object(entry, bend := nth_bend(place))
        lane = _read_pair(data.get("lane"), Message("{bend}: the lane", bend=bend), board.islands)
        one, other = (board.islands[end].name for end in lane)
        # Translators: {one} and {other} are the islands at the ends of a lane.
        what = Message("Bend {number} ({one} to {other})", number=place, one=one, other=other)
        if frozenset(lane) not in lanes:
            raise Malformed("{bend}: no lane joins these islands.", bend=what)
        if frozenset(lane) in bends:
            raise Malformed("{bend}: an earlier bend is for the same lane.", bend=what)
        via = read_list(data.get("via", []), field_of(what, '"via"'))
        if len(via) > MAX_BEND_POINTS:
            raise Malformed(
                Message(
                    "{bend} has {count} point, and the most is {most}.",
                    "{bend} has {count} points, and the most is {most}.",
                    bend=what,
                    count=len(via),
                    most=MAX_BEND_POINTS,
                )
            )
        if not isinstance(wraps := data.get("wraps", False), bool):
            # Translators: Leave "wraps", true and false in English.
            raise Malformed(
                '{bend}: "wraps" must be true or false, not {value}.', bend=what, value=shown(wraps)
            )
        bends[frozenset(lane)] = Bend(lane, _read_points(via, what), wraps)
    return tuple(bend for bend in bends.values() if bend.via or bend.wraps)


def _read_points(entries: list[Any], what: Subject) -> tuple[Point, ...]:
    for place, entry in enumerate(entries, start=1):
        is_pair = isinstance(entry, list) and len(entry) == 2
        if is_pair and is_coordinate(entry[0]) and is_coordinate(entry[1]):
            continue
        # Translators: {place} names a coast or a bend in a file.
        point = Message("{place}, point {number}", place=what, number=place)
        if not is_pair:
            raise Malformed(
                "{point} must be two numbers, not {value}.", point=point, value=shown(entry)
            )
        axis = 1 if is_coordinate(entry[0]) else 0
        raise bad_coordinate(entry[axis], field_of(point, "xy"[axis]))
    return tuple((x, y) for x, y in entries)


def _check_drawing(board: Board) -> None:
    """A coast may run over the map's edge, where it is cut off. All else must be on the map."""
    count = sum(len(island.coast) for island in board.islands.values())
    if count > MAX_COAST_POINTS_IN_A_MAP:
        raise Malformed(
            "A map's coasts can have {most} points in all, and these have {number}.",
            most=number(MAX_COAST_POINTS_IN_A_MAP),
            number=number(count),
        )
    size: dict[str, Any] = {"width": f"{board.width:g}", "height": f"{board.height:g}"}

    def is_on_map(x: float, y: float) -> bool:
        return 0 <= x <= board.width and 0 <= y <= board.height

    for island in board.islands.values():
        if not is_on_map(island.x, island.y):
            raise Malformed(
                "{island} lies outside the map, which is {width} wide and {height} high.",
                island=island.name,
                **size,
            )
        if any(abs(x) > board.width or abs(y) > board.height for x, y in island.coast):
            raise Malformed(
                "The coast of {island} reaches too far for the map, "
                "which is {width} wide and {height} high.",
                island=island.name,
                **size,
            )
    for bend in board.bends:
        if not all(is_on_map(*point) for point in bend.via):
            one, other = (board.islands[end].name for end in bend.lane)
            raise Malformed(
                "The lane from {one} to {other} bends outside the map, "
                "which is {width} wide and {height} high.",
                one=one,
                other=other,
                **size,
            )


def _read_coordinate(value: object, what: Subject) -> float:
    if is_coordinate(value):
        return value
    raise bad_coordinate(value, what)


def _read_size(value: object, what: Subject) -> float:
    size = _read_coordinate(value, what)
    if size <= 0:
        # Translators: {what} names a value in a file, and may be plural.
        raise Malformed("{what} must be more than 0.", what=what)
    return size


def _read_pairs(
    value: object, key: str, islands: Mapping[str, Island]
) -> tuple[tuple[str, str], ...]:
    pairs: dict[frozenset[str], tuple[str, str]] = {}
    for place, entry in enumerate(read_list(value, map_field(key)), start=1):
        pair = _read_pair(entry, nth_entry(place, key), islands)
        pairs.setdefault(frozenset(pair), pair)
    return tuple(pairs.values())


def _read_pair(value: object, what: Subject, islands: Mapping[str, Island]) -> tuple[str, str]:
    entry = read_ends(value, what)
    for end in entry:
        if not isinstance(end, str) or end not in islands:
            # Translators: {entry} is as in 'Entry 3 of "lanes"'.
            raise Malformed(
                "{entry} names {value}, which is no island of this map.",
                entry=what,
                value=shown(end),
            )
    if entry[0] == entry[1]:
        # Translators: {entry} is as in 'Entry 3 of "lanes"'.
        raise Malformed(
            "{entry} joins {island} to itself.", entry=what, island=islands[entry[0]].name
        )
    # The islands' own strings, so that a map of many lanes holds each id once.
    return islands[entry[0]].id, islands[entry[1]].id


def _check_playable(board: Board, places: Mapping[str, Message] | None) -> None:
    if cut_off := islands_cut_off(board):
        named = cut_off if len(cut_off) <= 5 else cut_off[:4]
        names: list[Subject] = [island.name for island in named]
        if more := len(cut_off) - len(named):
            # Translators: Ends a list of islands.
            names.append(Message("{count} more", "{count} more", context="islands", count=more))
        if not places:
            raise Malformed("No lanes lead from the rest of the map to {islands}.", islands=names)
        # Translators: {places} is as in "row 5 and row 7".
        raise Malformed(
            "No lanes lead from the rest of the map to {islands}. See {places}.",
            islands=names,
            places=[places[island.id] for island in named],
        )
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
