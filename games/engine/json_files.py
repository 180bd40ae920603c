"""JSON from files as people save them."""

import json
from typing import Any

from games.engine.errors import Malformed

_ARCHIVE_MARKS = (b"PK\x03\x04", b"PK\x05\x06", b"\x1f\x8b")  # ZIP, an empty ZIP, gzip
_CONTAINERS = frozenset({dict, list})
MAX_NESTING = 32
# Parsed, two bytes can become seventy. The longest record needs under half of either.
_MOST_LISTS_AND_OBJECTS = 400_000
_MOST_VALUES = 1_000_000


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
