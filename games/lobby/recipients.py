"""Reads names and mail addresses, as people paste them from a chat or a mail program."""

import re

from django.core.exceptions import ValidationError
from django.core.validators import EmailValidator

from accounts.text_direction import plain
from games.engine.errors import Refusal
from languages.messages import Message, t

MOST_AT_ONCE = 20
LONGEST_LIST = 2000
_LONGEST_ADDRESS = 254

_QUOTED_LABEL = re.compile(r'["“][^"“”<>]*["”]\s*(?=<)')  # which may hold a comma
_COMMENT = re.compile(r"\([^()@]*\)")
_SEPARATOR = re.compile(r"[,;\r\n\t，；、،]")
_BRACKETED = re.compile(r"<([^<>]*)>")
_AROUND = "\"'“”‘’()[]<>.\u200b\u200e\u200f\u202a\u202c\ufeff"
_check_address = EmailValidator(allowlist=[])


def read_recipients(text: str) -> list[str]:
    """Lists each recipient once, in order. Those with an @ are addresses, in lower case."""
    if len(text) > LONGEST_LIST:
        raise Refusal(
            "too_long",
            Message(
                "That list is over {count} character long.",
                "That list is over {count} characters long.",
                count=LONGEST_LIST,
            ),
        )
    found: list[str] = []
    for piece in _SEPARATOR.split(_COMMENT.sub(" ", _QUOTED_LABEL.sub(" ", plain(text)))):
        *labelled, rest = _BRACKETED.split(piece)
        for label, address in zip(labelled[::2], labelled[1::2], strict=True):
            # A field turns pasted line breaks into spaces, so a label may follow an address.
            found += [word for word in _words(label) if "@" in word]
            found.append(_bare(address.strip()))
        found += _words(rest)
    if len(recipients := list(dict.fromkeys(filter(None, found)))) > MOST_AT_ONCE:
        raise Refusal(
            "too_many",
            Message(
                "You can invite up to {count} person at once.",
                "You can invite up to {count} people at once.",
                count=MOST_AT_ONCE,
            ),
        )
    return recipients


def is_address(text: str) -> bool:
    # A mail library decodes "=?", and would write to someone else.
    if len(text) > _LONGEST_ADDRESS or not text.isprintable() or re.search(r'=\?|["\[]', text):
        return False
    try:
        _check_address(text)
        text.rpartition("@")[2].encode("idna")
    except (ValidationError, UnicodeError):
        return False
    return True


def _words(text: str) -> list[str]:
    # Translators: One word, which is skipped when someone types "Ada and Bo" to invite both.
    words, joiners = text.split(), ("and", "&", t("and", context="between typed names"))
    return [_bare(word) for word in words if len(words) == 1 or word not in joiners]


def _bare(word: str) -> str:
    word = word.strip(_AROUND).removeprefix("@")
    return word.lower().removeprefix("mailto:") if "@" in word else word
