"""Finds the closing lines of a reply by their shape, in any language."""

import re
from unicodedata import normalize

_DATE = re.compile(r"(?<![\d./-])(20\d\d(-\d\d){2}|(\d\d?[./]){2}(20\d\d|\d\d(?! \d)))(?![./-]?\d)")
_DIGITS = re.compile(r"\d(?:[ ()./·•\u2010-\u2015\u2212\u30fc-]{0,3}\d){5,}")
_MAIL_ADDRESS = re.compile(r"\w@[\w-]+\.\w")
# Only below the first line: a bare web address, or a postcode.
_PLACE = re.compile(
    r"(?i:\bwww\.[\w.-]{1,80}/?(\s|$))|\b\d{5} [^\W\d]|\b[A-Z]{2} \d{5}\b"
    r"|\b[A-Z]{1,2}\d[A-Z\d]? \d[A-Z]{2}\b"
)
_SHORT_LINE = 45
_ENDS_A_SENTENCE = re.compile(r"[!?\u3002]$|\w{5}\.$")


def start_of_closing(lines: list[str]) -> int:
    """Returns the first line to hold back, which is `len(lines)` if none has contact details."""
    lines = [normalize("NFKC", line) for line in lines]
    first = next((number for number, line in enumerate(lines) if line), 0)
    found = (
        number
        for number, line in enumerate(lines)
        if _has_contact(line) or (number > first and _PLACE.search(line))
    )
    if (start := next(found, None)) is None:
        return len(lines)
    # Up to the top of its paragraph, and over any above that hold only a farewell, name or street.
    while start > first + 1 and lines[start - 1]:
        start -= 1
    for number in range(start - 1, first, -1):
        if len(lines[number]) > _SHORT_LINE or _ENDS_A_SENTENCE.search(lines[number]):
            break
        if not lines[number - 1]:
            start = number
    return start


def _has_contact(line: str) -> bool:
    # A run of single digits is more likely dice.
    is_phone = any(re.search(r"\d\d", run) for run in _DIGITS.findall(_DATE.sub("_", line)))
    return is_phone or bool(_MAIL_ADDRESS.search(line))
