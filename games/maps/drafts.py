"""What a map file says, in either format, and the forgiving readers of its values."""

import difflib
import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from games.engine.board_format import (
    MAX_NAME_LENGTH,
    bad_coordinate,
    is_coordinate,
    island_field,
    with_name,
)
from games.engine.cards import RESOURCES, Resource
from games.engine.errors import Malformed
from games.engine.fields import Subject, field_of, read_number, read_text, read_word, shown
from games.engine.text import printable, printable_name
from games.maps.layout import Point
from languages.formats import number
from languages.messages import Message

# A page may list 20 maps. Without crossings, 200 islands have room for 594 lanes.
MAX_LANES = 1000
_NUMBER = re.compile(r"[+-]?(\d{1,20}([.,]\d{0,30})?|[.,]\d{1,30})(e[+-]?\d{1,2})?", re.IGNORECASE)
_THOUSANDS_OR_DECIMALS = re.compile(r"[+-]?[1-9]\d{0,2},\d{3}")
_PLAIN_MARKS = str.maketrans(
    "\u2018\u2019\u201c\u201d\u2013\u2014\u2212", "''\"\"---", "\u200b\u200e\u200f\u00ad\ufeff"
)


class Place(NamedTuple):
    """Where an island is in its file."""

    heading: Message  # as in "Row 5"
    mention: Message  # the same within a sentence


class DraftIsland(NamedTuple):
    id: str
    name: str
    number: int
    resource: Resource
    point: Point | None
    place: Place
    coast: object = None  # as the file has it, for the engine to check

    @property
    def heading(self) -> Message:
        return with_name(self.place.heading, self.name)


class Draft(NamedTuple):
    heading: dict[str, Any]  # id, name, width and height, as far as they are given
    islands: list[DraftIsland]
    lanes: list[tuple[str, str]]
    diagonals: list[tuple[str, str]] | None
    bends: Sequence[dict[str, Any]] = ()  # likewise, but with their islands' ids

    @property
    def is_hand_drawn(self) -> bool:
        return bool(self.bends) or any(island.coast for island in self.islands)

    def within_limits(self) -> "Draft":
        most = number(MAX_LANES)
        if (lanes := _count_pairs(self.lanes)) > MAX_LANES:
            raise Malformed(
                "A map can have at most {most} lanes; this one has {number}.",
                most=most,
                number=number(lanes),
            )
        if (pairs := _count_pairs(self.diagonals or ())) > MAX_LANES:
            raise Malformed(
                "A map can have at most {most} pairs of opposite islands; this one has {number}.",
                most=most,
                number=number(pairs),
            )
        return self


def folded(text: str) -> str:
    """The text in a form for comparing, whatever its letter case, spacing and punctuation marks."""
    plain = unicodedata.normalize("NFKC", printable(text)).translate(_PLAIN_MARKS)
    return " ".join(plain.casefold().split())


def _count_pairs(pairs: Iterable[tuple[str, str]]) -> int:
    return len(set(map(frozenset, pairs)))


def read_islands(entries: Iterable[tuple[Place, Mapping[str, object]]]) -> list[DraftIsland]:
    """Reads and checks the islands of a map file.

    Each entry is an island's place in the file and its values, of which `id` may be missing.
    """
    islands: list[DraftIsland] = []
    for place, values in entries:
        given = read_text(
            _tidy(values.get("name")), island_field(place.heading, "name"), MAX_NAME_LENGTH
        )
        name = printable_name(given)
        what = with_name(place.heading, name)
        resource = values.get("resource")
        island = DraftIsland(
            _read_id(values.get("id"), what) or _id_from(name, {each.id for each in islands}),
            name,
            read_number(_numeric(values.get("number")), island_field(what, "number"), 1, 6),
            read_word(
                folded(resource) if isinstance(resource, str) else resource,
                island_field(what, "resource"),
                RESOURCES,
            ),
            _read_point(values.get("x"), values.get("y"), what),
            place,
            values.get("coast"),
        )
        _check_distinct(island, islands)
        islands.append(island)
    return islands


def no_such_island(fault: Message, name: object, islands: list[DraftIsland]) -> Malformed:
    """The fault, with the island that may have been meant by `name`."""
    names = [island.name for island in islands]
    if close := difflib.get_close_matches(str(name)[:MAX_NAME_LENGTH], names, n=1):
        # Translators: {fault} is a whole sentence.
        return Malformed("{fault} Did you mean {island}?", fault=fault, island=close[0])
    return Malformed(fault)


def _check_distinct(island: DraftIsland, others: list[DraftIsland]) -> None:
    name = folded(island.name)
    for other in others:
        if folded(other.name) == name:
            # Translators: {place} is a place in a file, such as "Island 3 (Elba)" or "Row 5".
            fault = Message("{place} has the same name as {other}.")
        elif other.id == island.id:
            fault = Message("{place} has the same id as {other}.")
        elif island.point is not None and other.point == island.point:
            # Translators: {place} is a place in a file, such as "Island 3 (Elba)" or "Row 5".
            fault = Message("{place} has the same position as {other}.")
        else:
            continue
        raise Malformed(
            fault.text, place=island.heading, other=with_name(other.place.mention, other.name)
        )


def _tidy(value: object) -> object:
    return (
        unicodedata.normalize("NFC", " ".join(value.split())) if isinstance(value, str) else value
    )


def _read_id(value: object, what: Subject) -> str | None:
    if value is None:
        return None
    value = str(value) if type(value) is int else _tidy(value)
    return read_text(value, island_field(what, "id"), MAX_NAME_LENGTH)


def _id_from(name: str, taken: set[str]) -> str:
    letters = unicodedata.normalize("NFKD", folded(name)).replace("'", "")
    unaccented = "".join(char for char in letters if not unicodedata.combining(char))
    stem = "-".join(re.findall(r"[^\W_]+", unaccented))[: MAX_NAME_LENGTH - 4] or "island"
    candidates = (stem, *(f"{stem}-{count}" for count in range(2, len(taken) + 2)))
    return next(candidate for candidate in candidates if candidate not in taken)


def _numeric(value: object) -> object:
    """The number that a cell spells, or else the value as it is."""
    if not isinstance(value, str):
        return value
    text = folded(value).removeprefix("'")
    if not _NUMBER.fullmatch(text):
        return value
    found = float(text.replace(",", "."))
    return int(found) if found.is_integer() else found


def _read_point(x: object, y: object, what: Subject) -> Point | None:
    if x is None and y is None:
        return None
    if x is None or y is None:
        # Translators: {place} is a place in a file, such as "Island 3 (Elba)" or "Row 5".
        raise Malformed("{place}: give both x and y, or neither.", place=what)
    return read_coordinate(x, field_of(what, "x")), read_coordinate(y, field_of(what, "y"))


def read_coordinate(value: object, what: Subject) -> float:
    if isinstance(value, str) and _THOUSANDS_OR_DECIMALS.fullmatch(value.strip()):
        # Translators: {what} names a value in a file, and may be plural.
        raise Malformed(
            "{what} is {value}, where the comma could mark thousands or decimals. "
            "Write it without a comma.",
            what=what,
            value=shown(value),
        )
    if is_coordinate(found := _numeric(value)):
        return found
    raise bad_coordinate(value, what)
