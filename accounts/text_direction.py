"""Keeps a name that is written from right to left from changing places with its neighbours.

Unicode's isolation marks do that in pages, mail, push and chat apps alike. They are for people to
read: what is handed to a program, or looked up, is `plain`.
"""

import re
from collections.abc import Iterable

_OPEN, _CLOSE = "\u2068", "\u2069"
# What text needs besides printable characters: some scripts spell with the two joiners.
INVISIBLE_HELPERS = f"\u200c\u200d{_OPEN}{_CLOSE}"

_RIGHT_TO_LEFT = re.compile(
    "[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\U00010800-\U00010fff\U0001e800-\U0001efff]"
)


def isolated(name: str) -> str:
    """Wraps a right-to-left name in isolation marks, and leaves any other as it is."""
    return f"{_OPEN}{name}{_CLOSE}" if _RIGHT_TO_LEFT.search(name) else name


def isolated_in(text: str, names: Iterable[str]) -> str:
    """Isolates these names in a finished sentence. What is isolated already stays as it is."""
    if not _RIGHT_TO_LEFT.search(text):
        return text
    longest_first = sorted(filter(text.__contains__, names), key=len, reverse=True)
    whole_names = (rf"(?<!\w){re.escape(name)}(?!\w)" for name in longest_first)
    either = "|".join([f"({_OPEN}.*?{_CLOSE})", *whole_names])
    return re.sub(either, lambda found: found[1] or isolated(found[0]), text)


def plain(text: str) -> str:
    return text.replace(_OPEN, "").replace(_CLOSE, "")


def shortened(text: str, longest: int) -> str:
    """Cuts text to `longest` characters, and closes any isolated name that is cut through."""
    shown = [place for place, letter in enumerate(text) if letter not in (_OPEN, _CLOSE)]
    if len(shown) <= longest:
        return text
    kept = text[: shown[longest - 1]]
    return f"{kept.rstrip()}…{_CLOSE * (kept.count(_OPEN) - kept.count(_CLOSE))}"
