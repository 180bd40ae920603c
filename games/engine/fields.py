"""Reading JSON from outside: decoding and parsing its files, and checking its values."""

import re
import reprlib
from collections.abc import Collection
from typing import Any, TypeVar

from games.engine.errors import Malformed

_Word = TypeVar("_Word", bound=str)
# Neither a database nor an SVG can hold control characters or half a surrogate pair.
_UNSHOWABLE = re.compile(r"[\x00-\x1f\ud800-\udfff\ufffe\uffff]")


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
