"""Reading JSON from outside: decoding and parsing its files, and checking its values."""

import json
import re
import reprlib
from collections.abc import Collection
from typing import Any, TypeVar

from games.engine.errors import Malformed

_Word = TypeVar("_Word", bound=str)
# Neither a database nor an SVG can hold control characters or half a surrogate pair.
_UNSHOWABLE = re.compile(r"[\x00-\x1f\ud800-\udfff\ufffe\uffff]")

_ARCHIVE_MARKS = (b"PK\x03\x04", b"PK\x05\x06", b"\x1f\x8b")  # ZIP, an empty ZIP, gzip
_CONTAINERS = frozenset({dict, list})
MAX_NESTING = 32
# Parsed, two bytes can become seventy. The longest record needs under half of either.
_MOST_LISTS_AND_OBJECTS = 400_000
_MOST_VALUES = 1_000_000


def shown(value: object) -> str:
    """A value from outside, short and printable enough to stand in a message."""
    return "nothing" if value is None else reprlib.repr(value)


def read_object(value: object, what: str) -> dict[str, Any]:
    if not isinstance(value, dict):
        raise Malformed(f"{what} must be a JSON object, not {shown(value)}.")
    return value


def read_list(value: object, what: str) -> list[Any]:
    if not isinstance(value, list):
        raise Malformed(f"{what} must be a list, not {shown(value)}.")
    return value


def read_number(value: object, what: str, least: int, most: int) -> int:
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    if type(value) is not int or not least <= value <= most:
        raise Malformed(
            f"{what} must be a whole number from {least} to {most}, not {shown(value)}."
        )
    return value


def read_text(value: object, what: str, longest: int) -> str:
    if not isinstance(value, str) or not value.strip():
        raise Malformed(f"{what} must be some text, not {shown(value)}.")
    if len(value) > longest:
        raise Malformed(f"{what} can be at most {longest} characters long.")
    if _UNSHOWABLE.search(value):
        raise Malformed(f"{what} has a character that can't be shown: {shown(value)}.")
    return value


def read_word(value: object, what: str, words: Collection[_Word]) -> _Word:
    for word in words:
        if value == word:
            return word
    raise Malformed(f"{what} must be one of {', '.join(words)}, not {shown(value)}.")


def decode_text(raw: bytes) -> str:
    """The text of a file in UTF-8, UTF-16 or UTF-32. JSON allows no other encoding."""
    if raw.startswith(_ARCHIVE_MARKS):
        raise Malformed("This is an archive. Unpack it, and choose one of the files inside.")
    try:
        return raw.decode(json.detect_encoding(raw)).lstrip("\ufeff")
    except UnicodeDecodeError:
        raise Malformed("We can't read this file's letters. Save it as UTF-8.") from None


def is_overfull(text: str) -> bool:
    """Whether it would take far too much memory to parse, judged without parsing it."""
    containers = text.count("]") + text.count("}")
    return containers > _MOST_LISTS_AND_OBJECTS or text.count(",") > _MOST_VALUES


def parse_json(text: str) -> Any:
    too_deep = Malformed(f"This JSON is nested more than {MAX_NESTING} levels deep.")
    if not text.strip():
        raise Malformed("The file is empty.")
    if is_overfull(text):
        raise Malformed("This JSON holds too many values to read.")
    try:
        value = json.loads(text)
    except RecursionError:
        raise too_deep from None
    except json.JSONDecodeError as error:
        # Some of Python's messages lead up to the position, which comes first here.
        fault = error.msg.removesuffix(" at").removesuffix(" starting")
        raise Malformed(
            f"This isn't valid JSON: line {error.lineno}, column {error.colno}: {fault}."
        ) from None
    except ValueError:
        raise Malformed("This JSON holds a number too long to read.") from None
    level = _nested_in([value])
    for _ in range(MAX_NESTING):
        level = [child for each in level for child in _nested_in(each)]
    if any(level):
        raise too_deep
    return value


def _nested_in(parent: Any) -> list[Any]:
    children = parent.values() if isinstance(parent, dict) else parent
    if _CONTAINERS.isdisjoint(map(type, children)):
        return []
    return [child for child in children if type(child) in _CONTAINERS]
