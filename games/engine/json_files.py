"""Text and JSON from files as people save them."""

import codecs
import json
from typing import Any

from games.engine.errors import Malformed

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
MAX_NESTING = 32


def decode_text(raw: bytes) -> str:
    """Reads UTF-8, UTF-16 or UTF-32, with a mark or without, and else Windows-1252."""
    marked = [encoding for mark, encoding in _MARKS if raw.startswith(mark)]
    for encoding in marked[:1] or (json.detect_encoding(raw), "cp1252"):
        try:
            return raw.decode(encoding).lstrip("\ufeff")
        except UnicodeDecodeError:
            continue
    raise Malformed("This isn't a text file, or it is damaged. Save it as UTF-8 and try again.")


def parse_json(text: str) -> Any:
    too_deep = Malformed(f"This JSON is nested more than {MAX_NESTING} levels deep.")
    if not text.strip():
        raise Malformed("The file is empty.")
    try:
        value = json.loads(text)
    except RecursionError:
        raise too_deep from None
    except json.JSONDecodeError as error:
        raise Malformed(
            f"This isn't valid JSON: line {error.lineno}, column {error.colno}: {error.msg}."
        ) from None
    except ValueError:
        raise Malformed("This JSON holds a number too long to read.") from None
    level = [value]
    for _ in range(MAX_NESTING + 1):
        level = [
            child
            for each in level
            if isinstance(each, dict | list)
            for child in (each.values() if isinstance(each, dict) else each)
        ]
    if level:
        raise too_deep
    return value
