import re

from games.engine.errors import Refusal

# Control characters but the line feed, halves of surrogate pairs, and text-direction overrides.
_UNPRINTABLE = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f\ud800-\udfff\u202a-\u202e\u2066-\u2069]")


def clean_text(text: str, what: str, longest: int) -> str:
    text = _UNPRINTABLE.sub(" ", text.replace("\r\n", "\n")).strip()
    if len(text) > longest:
        raise Refusal("too_long", f"{what} can be at most {longest:,} characters long.")
    return text
