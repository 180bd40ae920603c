"""Cleaning and limiting text that a player typed."""

from games.engine._text import printable
from games.engine.errors import Refusal


def clean_text(text: str, what: str, longest: int) -> str:
    text = printable(text.replace("\r\n", "\n"))
    if len(text) > longest:
        raise Refusal("too_long", f"{what} can be at most {longest:,} characters long.")
    return text
