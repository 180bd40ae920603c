"""JSON in the shape of known-world.json, with allowances for a file that was typed by hand."""

from typing import Any

from games.engine.errors import Malformed
from games.engine.fields import read_list, read_object, shown
from games.maps.drafts import (
    Draft,
    DraftIsland,
    check_island_count,
    folded,
    no_such_island,
    read_coordinate,
    read_islands,
)


def draft_from_json(value: object) -> Draft:
    data = _fields(value, "A map")
    entries = read_list(data.get("islands"), 'The map\'s "islands"')
    check_island_count(len(entries))
    islands = read_islands(
        (f"Island {place}", _fields(entry, f"Island {place}"))
        for place, entry in enumerate(entries, start=1)
    )
    heading: dict[str, Any] = {key: data[key] for key in ("id", "name") if key in data}
    for key in data.keys() & {"width", "height"}:
        heading[key] = read_coordinate(data[key], f"The map's {key}")
    names = _Names(islands)
    diagonals = names.pairs(data, "diagonals") if "diagonals" in data else None
    bends = []
    for place, entry in enumerate(read_list(data.get("bends", []), 'The map\'s "bends"'), start=1):
        bend = _fields(entry, f"Bend {place}")
        bends.append(bend | {"lane": list(names.pair(bend.get("lane"), f"Bend {place}"))})
    return Draft(heading, islands, names.pairs(data, "lanes"), diagonals, bends).within_limits()


def house_rules_in(value: object) -> object:
    data = _fields(value, "A map")
    return data.get("house_rules", data.get("house rules"))


def _fields(value: object, what: str) -> dict[str, Any]:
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
        entries = enumerate(read_list(data.get(key), f'The map\'s "{key}"'), start=1)
        return [self.pair(entry, f'Entry {place} of "{key}"') for place, entry in entries]

    def pair(self, entry: object, what: str) -> tuple[str, str]:
        if not isinstance(entry, list) or len(entry) != 2:
            raise Malformed(f"{what} must name two islands, not {shown(entry)}.")
        ends = []
        for end in entry:
            text = str(end) if isinstance(end, str | int) else ""
            if not (found := self.ids.get(text) or self.ids.get(folded(text))):
                raise no_such_island(f"{what}:", end, self.islands)
            ends.append(found)
        return ends[0], ends[1]
