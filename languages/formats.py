"""Writes lists and numbers as the current language does, from Babel's data."""

import re
from collections.abc import Iterable
from typing import Literal

from babel.lists import format_list
from babel.numbers import format_decimal, format_percent

from languages.current import ENGLISH, cache_by_language, current

# Spanish changes "y" and "o" before a word that begins with the same sound. Babel doesn't.
_SPANISH_CONJUNCTIONS = {
    "standard": (re.compile(r"[ií]|h[ií](?![aeoáéó])", re.IGNORECASE), "e"),
    "or": (re.compile(r"h?[oó]|8|11\b", re.IGNORECASE), "u"),
}


def listed(words: Iterable[object]) -> str:
    """As in "wood, wool and ore"."""
    return _joined(tuple(map(str, words)), "standard")


def either(words: Iterable[object]) -> str:
    """As in "wood, wool or ore"."""
    return _joined(tuple(map(str, words)), "or")


@cache_by_language(maxsize=4096)
def _joined(words: tuple[str, ...], style: Literal["standard", "or"]) -> str:
    language = current()
    if language.locale.partition("_")[0] == "es" and len(words) > 1:
        same_sound, conjunction = _SPANISH_CONJUNCTIONS[style]
        if same_sound.match(words[-1]):
            return f"{', '.join(words[:-1])} {conjunction} {words[-1]}"
    # British lists have no comma before their last word.
    return format_list(words, style, "en_GB" if language is ENGLISH else language.locale)


@cache_by_language(maxsize=1024)
def number(value: float, decimals: int = 0) -> str:
    """As in "1,200" and "0.5"."""
    return format_decimal(value, f"#,##0.{'0' * decimals}".rstrip("."), current().locale)


@cache_by_language(maxsize=1024)
def percent(hundredths: int) -> str:
    """As in "58%"."""
    return format_percent(hundredths / 100, locale=current().locale)


def capitalised(text: str) -> str:
    """Unlike `str.capitalize`, keeps the capitals of names and of German nouns."""
    return text[:1].upper() + text[1:]
