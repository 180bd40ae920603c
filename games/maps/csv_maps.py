"""A map from a CSV file with a row for each island, however the spreadsheet saved it."""

import csv
import io
import re
from collections.abc import Iterator
from itertools import islice

from games.engine.board_format import MAX_ISLANDS, check_island_count
from games.engine.cards import RESOURCES
from games.engine.errors import Malformed
from games.engine.fields import shown
from games.maps.drafts import (
    Draft,
    DraftIsland,
    Place,
    folded,
    no_such_island,
    read_islands,
)
from languages.messages import Message

_SEPARATOR = re.compile(r"[|,;\n]")
_NOTHING = {"", "-", "--", "n/a", "#n/a", "na", "nan", "none", "null"}

_NAMES_ITSELF = {
    "neighbour": Message("{row}: an island can't be its own neighbour."),
    "opposite": Message("{row}: an island can't be its own opposite."),
}
_UNKNOWN = {
    "neighbour": Message("{row}: the neighbour {value} is no island of this map."),
    "opposite": Message("{row}: the opposite {value} is no island of this map."),
}

_Index = dict[tuple[str, ...], DraftIsland]


def draft_from_csv(text: str) -> Draft:
    rows = read_rows(text)
    for _, row in rows:
        for axis in row.keys() & {"x", "y"}:
            if folded(row[axis]) in _NOTHING:
                del row[axis]
    islands = read_islands((_place(number), row) for number, row in rows)
    check_island_count(len(islands))
    index = {_words(island.id): island for island in islands}
    index |= {_words(island.name): island for island in islands}
    lanes, diagonals = set(), set()
    for island, (_, row) in zip(islands, rows, strict=True):
        lanes |= _pairs(island, row.get("neighbours", ""), "neighbour", index)
        diagonals |= _pairs(island, row.get("opposite", ""), "opposite", index)
    # Sorted, so that it makes no difference from which end a lane is given.
    return Draft({}, islands, sorted(lanes), sorted(diagonals) or None).within_limits()


def _place(row: int) -> Place:
    heading = Message("Row {number}", number=row)
    # Translators: A spreadsheet's row, within a sentence.
    return Place(heading, Message("row {number}", number=row))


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
            raise Malformed(_NAMES_ITSELF[role].text, row=island.heading)
        if name:
            pairs.add((min(island.id, index[name].id), max(island.id, index[name].id)))
        elif words[start] not in _NOTHING:
            typed = [part.strip() for part in _SEPARATOR.split(cell) if folded(part)][start]
            _check_for_stray_quote(typed, index)
            fault = _UNKNOWN[role].with_values(row=island.heading, value=shown(typed))
            raise no_such_island(fault, typed, list(index.values()))
        start += len(name) or 1
    return pairs


def _check_for_stray_quote(typed: str, index: _Index) -> None:
    """Refuses a name that has a stray quotation mark.

    The fault then lies with the island that was meant, and not with the row that names it.
    """
    for meant in index.values():
        name = folded(meant.name)
        if name.count('"') % 2 and folded(name.replace('"', "")) == folded(typed):
            raise Malformed('{row}: the name has a stray quotation mark (").', row=meant.heading)


Row = dict[str, str]  # the cells that aren't empty, by column

_DELIMITERS = ",;\t|"
_REQUIRED = ("name", "number", "resource", "neighbours")
_COLUMNS = {name: name for name in (*_REQUIRED, "x", "y", "opposite")} | {"island name": "name"}
_NEIGHBOURS = re.compile(r"neighbou?rs?[ #.-]*\d*")
_ROWS_BEFORE_HEADER = 50
# Added to the text. It ends up inside a cell only if a quotation mark is left open.
_END = "\uffff"
_LAST_LINE = f"\n{_END}"


def read_rows(text: str) -> list[tuple[int, Row]]:
    """Each island's row, with the number that a spreadsheet shows beside it."""
    delimiter, header_row, columns = _find_header(text)
    rows: list[tuple[int, Row]] = []
    for number, cells in _records(text + _LAST_LINE, delimiter):
        if cells == [_END]:
            break
        cells = _closed(number, cells, columns, delimiter)
        is_note = cells[0].startswith("#") and not any(cells[1:3])
        if number <= header_row or is_note or _columns(cells) == columns:
            continue
        if len(rows) == MAX_ISLANDS:
            raise Malformed(
                "Row {number}: a map can have at most {most} islands.",
                number=number,
                most=MAX_ISLANDS,
            )
        if row := _by_column(number, cells, columns):
            rows.append((number, row))
    return rows


def _records(text: str, delimiter: str) -> Iterator[tuple[int, list[str]]]:
    """The numbered rows that aren't blank, without the empty cells at their end."""
    reader = csv.reader(io.StringIO(text, newline=None), delimiter=delimiter, skipinitialspace=True)
    number = 0
    try:
        for number, record in enumerate(reader, start=1):
            cells = [_unwrapped(cell.strip()) for cell in record]
            while cells and not cells[-1]:
                cells.pop()
            if cells:
                yield number, cells
    except csv.Error:
        raise Malformed(
            "Row {number} has a cell too long to read. Is a quotation mark left open?",
            number=number + 1,
        ) from None


def _closed(number: int, cells: list[str], columns: list[str | None], delimiter: str) -> list[str]:
    """Refuses a cell that has run on into others, before a row that names those is blamed."""
    takes_cells = cells[-1].endswith(_END) and len(cells) < len(columns)
    further = (line for cell in cells for line in cell.split("\n")[1:])
    if takes_cells or any(_is_island(line.split(delimiter), columns) for line in further):
        raise Malformed(
            'Row {number} has a quotation mark (") that is never closed.', number=number
        )
    return [*cells[:-1], cells[-1].removesuffix(_END).strip()]


def _is_island(cells: list[str], columns: list[str | None]) -> bool:
    row = {column: folded(cell).strip('"') for column, cell in zip(columns, cells, strict=False)}
    return row.get("resource") in RESOURCES and row.get("number", "")[:1].isdigit()


def _unwrapped(cell: str) -> str:
    """Turns ="3" into 3. Exports write that to stop a spreadsheet from reformatting a cell."""
    return cell[2:-1] if cell.startswith('="') and cell.endswith('"') else cell


def _columns(cells: list[str]) -> list[str | None]:
    headings = [folded(cell).replace("_", " ").strip("#*:' ") for cell in cells]
    columns = ["neighbours" if _NEIGHBOURS.fullmatch(h) else _COLUMNS.get(h) for h in headings]
    # Beside a column of names, "Island" is likelier to number the rows.
    if "name" not in columns and "island" in headings:
        columns[headings.index("island")] = "name"
    return columns


def _find_header(text: str) -> tuple[str, int, list[str | None]]:
    candidates = []
    for delimiter in _DELIMITERS:
        try:
            for number, cells in islice(_records(text, delimiter), _ROWS_BEFORE_HEADER):
                columns = _columns(cells[:100])
                candidates.append((len(set(columns) & set(_REQUIRED)), delimiter, number, columns))
        except Malformed:
            continue  # if this is the right delimiter, reading the rows will say so
    found, delimiter, number, columns = max(
        candidates, key=lambda candidate: candidate[0], default=(0, "", 0, [])
    )
    if found < 2:
        raise Malformed(
            "This is neither JSON nor a CSV file with a header row that names the columns "
            "{columns}.",
            columns=list(_REQUIRED),
        )
    if absent := [column for column in _REQUIRED if column not in columns]:
        raise Malformed(
            "Row {number}, the header, has no column for {columns}.", number=number, columns=absent
        )
    for column in columns:
        if column and column != "neighbours" and columns.count(column) > 1:
            raise Malformed(
                "Row {number}, the header, has the column {column} twice.",
                number=number,
                column=column,
            )
    return delimiter, number, columns


def _by_column(number: int, cells: list[str], columns: list[str | None]) -> Row:
    # A list of neighbours that wasn't put in quotes runs on into further cells.
    if len(cells) > len(columns) and columns[-1] != "neighbours":
        raise Malformed(
            "Row {number} has more cells than the header, ending with {value}. "
            "Separate neighbours with |, or put the list in quotation marks.",
            number=number,
            value=shown(cells[-1]),
        )
    pairs = list(zip(columns + columns[-1:] * len(cells), cells, strict=False))
    row = {column: cell for column, cell in pairs if column and cell}
    if "neighbours" in row:
        row["neighbours"] = "|".join(cell for column, cell in pairs if column == "neighbours")
    return row
