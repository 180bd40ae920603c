"""The one rule for what people's text may hold, applied when it is stored and when it is read."""

import re

from games.engine.fields import Subject, read_text

_DIRECTION_OVERRIDES = re.compile(r"[\u202a-\u202e\u2066-\u2069]")
# Control characters but the line feed, halves of surrogate pairs, and two that XML forbids.
_UNPRINTABLE = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")


def printable(text: str) -> str:
    return _UNPRINTABLE.sub(" ", _DIRECTION_OVERRIDES.sub("", text)).strip()


def printable_name(name: str) -> str:
    """The name on one line, without unprintable characters. It is never blank."""
    return printable(name.replace("\n", " ")) or "?"


def read_name(value: object, what: Subject, longest: int) -> str:
    """Reads and cleans a name. An id must stay as it is, so read that with `read_text`."""
    is_given = isinstance(value, str) and value.strip()
    return read_text(printable_name(str(value)) if is_given else value, what, longest)
