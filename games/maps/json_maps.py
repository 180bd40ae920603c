"""JSON in the shape of known-world.json, with allowances for a file that was typed by hand."""

from typing import Any

from games.engine.board_format import (
    SIZES,
    check_island_count,
    map_field,
    nth_bend,
    nth_entry,
    nth_island,
    read_ends,
)
from games.engine.fields import Subject, read_list, read_object, shown
from games.maps.drafts import (
    Draft,
    DraftIsland,
    Place,
    folded,
    no_such_island,
    read_coordinate,
    read_islands,
)
from languages.messages import Message


def draft_from_json(value: object) -> Draft:
    data = _fields(value, Message("A map"))
    entries = read_list(data.get("islands"), map_field("islands"))
    check_island_count(len(entries))
    islands = read_islands(
        (_place(place), _fields(entry, nth_island(place)))
        for place, entry in enumerate(entries, start=1)
    )
    heading: dict[str, Any] = {key: data[key] for key in ("id", "name") if key in data}
    for key in data.keys() & SIZES.keys():
        heading[key] = read_coordinate(data[key], SIZES[key])
    names = _Names(islands)
    diagonals = names.pairs(data, "diagonals") if "diagonals" in data else None
    bends = []
    for place, entry in enumerate(read_list(data.get("bends", []), map_field("bends")), start=1):
        bend = _fields(entry, nth_bend(place))
        bends.append(bend | {"lane": list(names.pair(bend.get("lane"), nth_bend(place)))})
    return Draft(heading, islands, names.pairs(data, "lanes"), diagonals, bends).within_limits()


def house_rules_in(value: object) -> object:
    data = _fields(value, Message("A map"))
    return data.get("house_rules", data.get("house rules"))


def _place(position: int) -> Place:
    # Translators: An island's place in a file, within a sentence.
    return Place(nth_island(position), Message("island {number}", number=position))


def _fields(value: object, what: Subject) -> dict[str, Any]:
    fields = read_object(value, what)
    return {folded(key): field for key, field in fields.items() if field not in (None, "")}


class _Names:
    """Reads pairs of islands, each given by its id or by its name, in any letter case."""

    def __init__(self, islands: list[DraftIsland]) -> None:
        self.islands = islands
        self.ids = {folded(island.name): island.id for island in islands}
        self.ids |= {folded(island.id): island.id for island in islands}
        self.ids |= {island.id: island.id for island in islands}

    def pairs(self, data: dict[str, Any], key: str) -> list[tuple[str, str]]:
        entries = enumerate(read_list(data.get(key), map_field(key)), start=1)
        return [self.pair(entry, nth_entry(place, key)) for place, entry in entries]

    def pair(self, entry: object, what: Subject) -> tuple[str, str]:
        ends = []
        for end in read_ends(entry, what):
            text = str(end) if isinstance(end, str | int) else ""
            if not (found := self.ids.get(text) or self.ids.get(folded(text))):
                # Translators: {entry} is as in 'Entry 3 of "lanes"'.
                fault = Message(
                    "{entry}: {value} is no island of this map.", entry=what, value=shown(end)
                )
                raise no_such_island(fault, end, self.islands)
            ends.append(found)
        return ends[0], ends[1]
