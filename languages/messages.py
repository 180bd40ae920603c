"""Translates a message and fills in its values. The engine can import this."""

import re
from functools import lru_cache
from typing import Any

from languages.current import Language, current
from languages.formats import listed, number

PLACEHOLDER = re.compile(r"\{(\w+)(:inflected)?\}")
_LEAST_GROUPED = 1000


def t(text: str, plural: str = "", /, *, context: str = "", **values: Any) -> str:
    """Returns `text` in the current language, with each `{name}` replaced by its value.

    With `plural`, the value `count` picks the form. `context` tells two meanings of a text apart.
    """
    found = translation(current(), text, plural, context, values["count"] if plural else 0)
    if not values:
        return found
    if plural and values["count"] >= _LEAST_GROUPED:
        values["count"] = number(values["count"])
    first, places = _split(found)
    parts = [first]
    for name, placeholder, is_inflected, following in places:
        value = values.get(name, placeholder)
        if is_inflected:
            value = inflected(value)
        parts += listed(value) if type(value) is list else str(value), following
    return "".join(parts)


@lru_cache(maxsize=8192)
def translation(language: Language, text: str, plural: str, context: str, count: int) -> str:
    catalogue = language.catalogue
    if plural and context:
        return catalogue.npgettext(context, text, plural, count)
    if plural:
        return catalogue.ngettext(text, plural, count)
    if context:
        return catalogue.pgettext(context, text)
    return text and catalogue.gettext(text)  # "" is the catalogue's header


def inflected(value: object) -> object:
    """The form that follows a preposition, which a translation asks for by `{name:inflected}`."""
    return getattr(value, "inflected", value)


@lru_cache(maxsize=4096)
def _split(text: str) -> tuple[str, tuple[tuple[str, str, bool, str], ...]]:
    """Not `str.format`, which would let a translation read any attribute of a value."""
    first, *rest = PLACEHOLDER.split(text)
    places = zip(rest[::3], rest[1::3], rest[2::3], strict=True)
    return first, tuple((name, f"{{{name}}}", bool(form), after) for name, form, after in places)


class Message:
    """Takes what `t` takes, but is worded only when it is read: for constants and stored text."""

    __slots__ = ("context", "plural", "text", "values")

    def __init__(self, text: str, plural: str = "", /, *, context: str = "", **values: Any) -> None:
        self.text, self.plural, self.context, self.values = text, plural, context, values

    def __str__(self) -> str:
        return t(self.text, self.plural, context=self.context, **self.values)

    def __repr__(self) -> str:
        return f"Message({self.text!r})"

    def filled(self, **values: Any) -> str:
        return t(self.text, self.plural, context=self.context, **self.values | values)

    def with_values(self, **values: Any) -> "Message":
        """`filled`, for a message that is worded later."""
        return Message(self.text, self.plural, context=self.context, **self.values | values)

    def as_name(self) -> "Name":
        name = Name(self)
        name.message = self
        return name


class Name(str):
    """A name such as "Guest" in the current language, which a stored message can word again."""

    message: Message
