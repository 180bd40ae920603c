"""Turns the body of `{% t %}` into a message, with placeholders for its values and markup."""

import html
import re
from collections.abc import Iterable

from django.template.base import Token, TokenType

_PIECE = re.compile(r"(\{\{.*?\}\}|\{%.*?%\}|</?[a-z](?:\{%.*?%\}|\{\{.*?\}\}|[^>])*>)", re.DOTALL)
_WHITE_SPACE = re.compile(r"[ \t\n]+")  # not the no-break space
_WORD = re.compile(r"[A-Za-z]\w*")
_VAGUE = {"name", "display_name", "each", "it", "row"}


def source_of(tokens: Iterable[Token]) -> str:
    forms = {TokenType.TEXT: "%s", TokenType.VAR: "{{ %s }}", TokenType.BLOCK: "{%% %s %%}"}
    return "".join(
        forms[each.token_type] % each.contents for each in tokens if each.token_type in forms
    )


def message_of(source: str, pieces: dict[str, str]) -> str:
    """Makes "Ask <a>{host}</a>." of `Ask <a href="…">{{ game.host }}</a>.`

    `pieces` gains the source of each placeholder, so no translation ever holds real markup.
    """
    parts = _PIECE.split(source)
    parts[::2] = map(html.unescape, parts[::2])
    parts[1::2] = (_placeholder(piece, pieces) for piece in parts[1::2])
    return _WHITE_SPACE.sub(" ", "".join(parts)).strip(" ")


def _placeholder(piece: str, pieces: dict[str, str]) -> str:
    form, name = _form_and_name(piece)
    key, number = form % name, 1
    while pieces.setdefault(key, piece) != piece:
        number += 1
        key = form % f"{name}{number}"
    return key


def _form_and_name(piece: str) -> tuple[str, str]:
    words = _WORD.findall(piece.partition("|")[0]) or ["value"]
    if piece.startswith("{{"):
        return "{%s}", next((word for word in words[::-1] if word not in _VAGUE), "name").lower()
    if piece.startswith("{%"):
        return "{%s}", words[0]
    return "</%s>" if piece.startswith("</") else "<%s>", words[0]
