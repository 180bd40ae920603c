"""What a map file says, in either format, and the forgiving readers of its values."""

import difflib
import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from games.engine.board_format import MAX_ISLANDS, MAX_NAME_LENGTH
from games.engine.cards import RESOURCES, Resource
from games.engine.errors import Malformed
from games.engine.fields import read_number, read_text, read_word, shown
from games.engine.text import printable, printable_name
from games.maps.layout import Point

# A page may list 20 maps. Without crossings, 200 islands have room for 594 lanes.
MAX_LANES = 1000
_MIN_ISLANDS = 3
_MAX_COORDINATE = 1_000_000
_NUMBER = re.compile(r"[+-]?(\d{1,20}([.,]\d{0,30})?|[.,]\d{1,30})(e[+-]?\d{1,2})?", re.IGNORECASE)
_THOUSANDS_OR_DECIMALS = re.compile(r"[+-]?[1-9]\d{0,2},\d{3}")
_PLAIN_MARKS = str.maketrans(
    "\u2018\u2019\u201c\u201d\u2013\u2014\u2212", "''\"\"---", "\u200b\u200e\u200f\u00ad\ufeff"
)


class DraftIsland(NamedTuple):
    id: str
    name: str
    number: int
    resource: Resource
    point: Point | None
    place: str  # in the file, for messages
    coast: object = None  # as the file has it, for the engine to check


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
        _check_pair_count(self.lanes, "lanes")
        _check_pair_count(self.diagonals or (), "pairs of opposite islands")
        return self


def folded(text: str) -> str:
    """The text in a form for comparing, whatever its letter case, spacing and punctuation marks."""
    plain = unicodedata.normalize("NFKC", printable(text)).translate(_PLAIN_MARKS)
    return " ".join(plain.casefold().split())


def check_island_count(count: int) -> None:
    if not _MIN_ISLANDS <= count <= MAX_ISLANDS:
        raise Malformed(f"A map has {_MIN_ISLANDS} to {MAX_ISLANDS} islands; this one has {count}.")


def _check_pair_count(pairs: Iterable[tuple[str, str]], what: str) -> None:
    if (count := len(set(map(frozenset, pairs)))) > MAX_LANES:
        raise Malformed(f"A map can have at most {MAX_LANES:,} {what}; this one has {count:,}.")


def read_islands(entries: Iterable[tuple[str, Mapping[str, object]]]) -> list[DraftIsland]:
    """Reads and checks the islands of a map file.

    Each entry is an island's place in the file and its values, of which `id` may be missing.
    """
    islands: list[DraftIsland] = []
    for place, values in entries:
        given = read_text(_tidy(values.get("name")), f"{place}: the name", MAX_NAME_LENGTH)
        name = printable_name(given)
        what = f"{place} ({name})"
        resource = values.get("resource")
        island = DraftIsland(
            _read_id(values.get("id"), what) or _id_from(name, {each.id for each in islands}),
            name,
            read_number(_numeric(values.get("number")), f"{what}: the number", 1, 6),
            read_word(
                folded(resource) if isinstance(resource, str) else resource,
                f"{what}: the resource",
                RESOURCES,
            ),
            _read_point(values.get("x"), values.get("y"), what),
            what,
            values.get("coast"),
        )
        _check_distinct(island, islands)
        islands.append(island)
    return islands


def no_such_island(where: str, name: object, islands: list[DraftIsland]) -> Malformed:
    names = [island.name for island in islands]
    close = difflib.get_close_matches(str(name)[:MAX_NAME_LENGTH], names, n=1)
    hint = f" Did you mean {close[0]}?" if close else ""
    return Malformed(f"{where} {shown(name)} is no island of this map.{hint}")


def _check_distinct(island: DraftIsland, others: list[DraftIsland]) -> None:
    name = folded(island.name)
    for other in others:
        for what, same in (
            ("name", folded(other.name) == name),
            ("id", other.id == island.id),
            ("position", island.point is not None and other.point == island.point),
        ):
            if same:
                earlier = other.place[0].lower() + other.place[1:]
                raise Malformed(f"{island.place} has the same {what} as {earlier}.")


def _tidy(value: object) -> object:
    return (
        unicodedata.normalize("NFC", " ".join(value.split())) if isinstance(value, str) else value
    )


def _read_id(value: object, what: str) -> str | None:
    if value is None:
        return None
    value = str(value) if type(value) is int else _tidy(value)
    return read_text(value, f"{what}: the id", MAX_NAME_LENGTH)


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
    number = float(text.replace(",", "."))
    return int(number) if number.is_integer() else number


def _read_point(x: object, y: object, what: str) -> Point | None:
    if x is None and y is None:
        return None
    if x is None or y is None:
        raise Malformed(f"{what}: give both x and y, or neither.")
    return read_coordinate(x, f"{what}: x"), read_coordinate(y, f"{what}: y")


def read_coordinate(value: object, what: str) -> float:
    if isinstance(value, str) and _THOUSANDS_OR_DECIMALS.fullmatch(value.strip()):
        raise Malformed(
            f"{what} is {shown(value)}, where the comma could mark thousands or decimals. "
            "Write it without a comma."
        )
    number = _numeric(value)
    if (type(number) is int or type(number) is float) and abs(number) <= _MAX_COORDINATE:
        return number
    raise Malformed(f"{what} must be a number up to {_MAX_COORDINATE:,}, not {shown(value)}.")
