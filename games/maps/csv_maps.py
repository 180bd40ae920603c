"""A map from a spreadsheet with a row for each island."""

import re

from games.engine.errors import Malformed
from games.maps.csv_rows import read_rows
from games.maps.drafts import (
    Draft,
    DraftIsland,
    check_island_count,
    folded,
    no_such_island,
    read_islands,
)

_SEPARATOR = re.compile(r"[|,;\n]")
_NOTHING = {"", "-", "--", "n/a", "#n/a", "na", "nan", "none", "null"}

_Index = dict[tuple[str, ...], DraftIsland]


def draft_from_csv(text: str) -> Draft:
    rows = read_rows(text)
    for _, row in rows:
        for axis in row.keys() & {"x", "y"}:
            if folded(row[axis]) in _NOTHING:
                del row[axis]
    islands = read_islands((f"Row {number}", row) for number, row in rows)
    check_island_count(len(islands))
    index = {_words(island.id): island for island in islands}
    index |= {_words(island.name): island for island in islands}
    lanes, diagonals = set(), set()
    for island, (_, row) in zip(islands, rows, strict=True):
        lanes |= _pairs(island, row.get("neighbours", ""), "neighbour", index)
        diagonals |= _pairs(island, row.get("opposite", ""), "opposite", index)
    # Sorted, so that it makes no difference from which end a lane is given.
    return Draft({}, islands, sorted(lanes), sorted(diagonals) or None).within_limits()


def _words(text: str) -> tuple[str, ...]:
    return tuple(filter(None, map(folded, _SEPARATOR.split(text))))


def _pairs(island: DraftIsland, cell: str, role: str, index: _Index) -> set[tuple[str, str]]:
    words, pairs, start = _words(cell), set(), 0
    # A name may itself hold a comma, so the longest run of words that is a name is taken.
    lengths = sorted({len(name) for name in index if name}, reverse=True)
    while start < len(words):
        runs = (words[start : start + length] for length in lengths)
        name = next((run for run in runs if run in index), ())
        if name and index[name] is island:
            raise Malformed(f"{island.place}: an island can't be its own {role}.")
        if name:
            pairs.add((min(island.id, index[name].id), max(island.id, index[name].id)))
        elif words[start] not in _NOTHING:
            typed = [part.strip() for part in _SEPARATOR.split(cell) if folded(part)][start]
            _check_for_stray_quote(typed, index)
            raise no_such_island(f"{island.place}: the {role}", typed, list(index.values()))
        start += len(name) or 1
    return pairs


def _check_for_stray_quote(typed: str, index: _Index) -> None:
    """The fault then lies with the island that was meant, and not with the row that names it."""
    for meant in index.values():
        name = folded(meant.name)
        if name.count('"') % 2 and folded(name.replace('"', "")) == folded(typed):
            raise Malformed(f'{meant.place}: the name has a stray quotation mark (").')
