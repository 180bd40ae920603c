"""Reading JSON from outside: decoding and parsing its files, and checking its values."""

import json
import re
import reprlib
from collections.abc import Collection
from typing import Any, TypeVar

from games.engine.errors import Malformed
from languages.messages import Message, t

Subject = str | Message  # what a fault is about, as in "The map's name"

_Word = TypeVar("_Word", bound=str)
# Neither a database nor an SVG can hold control characters or half a surrogate pair.
_UNSHOWABLE = re.compile(r"[\x00-\x1f\ud800-\udfff\ufffe\uffff]")

_ARCHIVE_MARKS = (b"PK\x03\x04", b"PK\x05\x06", b"\x1f\x8b")  # ZIP, an empty ZIP, gzip
_CONTAINERS = frozenset({dict, list})
MAX_NESTING = 32
# Parsed, two bytes can become seventy. The longest record needs under half of either.
_MOST_LISTS_AND_OBJECTS = 400_000
_MOST_VALUES = 1_000_000
_JSON_FAULTS = {  # by Python's own words
    fault.text: fault
    for fault in (
        Message("Expecting value"),
        Message("Expecting property name enclosed in double quotes"),
        Message("Expecting ':' delimiter"),
        Message("Expecting ',' delimiter"),
        Message("Extra data"),
        Message("Illegal trailing comma before end of array"),
        Message("Illegal trailing comma before end of object"),
        Message("Invalid control character"),
        Message("Invalid \\escape"),
        Message("Invalid \\uXXXX escape"),
        Message("Unterminated string"),
    )
}


def shown(value: object) -> str:
    """A value from outside, short and printable enough to stand in a message."""
    return t("nothing", context="a missing value") if value is None else reprlib.repr(value)


def field_of(place: Subject, key: str) -> Message:
    # Translators: A place in a file and the name of a field there, as in "Island 3: x".
    return Message("{place}: {key}", place=place, key=key)


def too_long(what: Subject, longest: int) -> Message:
    # Translators: {what} names a value in a file or a form, and may be plural.
    return Message(
        "{what} can be at most {count} character long.",
        "{what} can be at most {count} characters long.",
        what=what,
        count=longest,
    )


def read_object(value: object, what: Subject) -> dict[str, Any]:
    if not isinstance(value, dict):
        # Translators: {what} names a value in a file or a form, and may be plural.
        raise Malformed("{what} must be a JSON object, not {value}.", what=what, value=shown(value))
    return value


def read_list(value: object, what: Subject) -> list[Any]:
    if not isinstance(value, list):
        # Translators: {what} names a value in a file or a form, and may be plural.
        raise Malformed("{what} must be a list, not {value}.", what=what, value=shown(value))
    return value


def read_number(value: object, what: Subject, least: int, most: int) -> int:
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    if type(value) is not int or not least <= value <= most:
        # Translators: {what} names a value in a file or a form, and may be plural.
        raise Malformed(
            "{what} must be a whole number from {least} to {most}, not {value}.",
            what=what,
            least=least,
            most=most,
            value=shown(value),
        )
    return value


def read_text(value: object, what: Subject, longest: int) -> str:
    if not isinstance(value, str) or not value.strip():
        # Translators: {what} names a value in a file or a form, and may be plural.
        raise Malformed("{what} must be some text, not {value}.", what=what, value=shown(value))
    if len(value) > longest:
        raise Malformed(too_long(what, longest))
    if _UNSHOWABLE.search(value):
        # Translators: {what} names a value in a file or a form, and may be plural.
        raise Malformed(
            "{what} has a character that can't be shown: {value}.", what=what, value=shown(value)
        )
    return value


def read_word(value: object, what: Subject, words: Collection[_Word]) -> _Word:
    for word in words:
        if value == word:
            return word
    # Translators: {what} names a value in a file. {words} are the English words that it allows.
    raise Malformed(
        "{what} must be one of {words}, not {value}.",
        what=what,
        words=", ".join(words),
        value=shown(value),
    )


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
    too_deep = Malformed("This JSON is nested more than {most} levels deep.", most=MAX_NESTING)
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
            "This isn't valid JSON: line {line}, column {column}: {fault}.",
            line=error.lineno,
            column=error.colno,
            fault=_JSON_FAULTS.get(fault, fault),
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
