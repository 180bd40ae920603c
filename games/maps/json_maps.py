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
    diagonals = _pairs(data, "diagonals", islands) if "diagonals" in data else None
    return Draft(heading, islands, _pairs(data, "lanes", islands), diagonals).within_limits()


def _fields(value: object, what: str) -> dict[str, Any]:
    fields = read_object(value, what)
    return {folded(key): field for key, field in fields.items() if field not in (None, "")}


def _pairs(data: dict[str, Any], key: str, islands: list[DraftIsland]) -> list[tuple[str, str]]:
    """Reads pairs of islands.

    An island may be given by its id or by its name, in any letter case.
    """
    ids = {folded(island.name): island.id for island in islands}
    ids |= {folded(island.id): island.id for island in islands}
    ids |= {island.id: island.id for island in islands}
    pairs = []
    for place, entry in enumerate(read_list(data.get(key), f'The map\'s "{key}"'), start=1):
        what = f'Entry {place} of "{key}"'
        if not isinstance(entry, list) or len(entry) != 2:
            raise Malformed(f"{what} must name two islands, not {shown(entry)}.")
        ends = []
        for end in entry:
            text = str(end) if isinstance(end, str | int) else ""
            if not (found := ids.get(text) or ids.get(folded(text))):
                raise no_such_island(f"{what}:", end, islands)
            ends.append(found)
        pairs.append((ends[0], ends[1]))
    return pairs
