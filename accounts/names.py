"""Checks, finds and changes players' names. None may pass for a bot, a guest or the site."""

import re
import unicodedata
from itertools import groupby

from django.core.exceptions import ValidationError
from precis_i18n import get_profile

from accounts.name_keys import look

MAX_LENGTH = 30
REMOVED_PREFIX = "unnamed-"

# RFC 8264: the letters, marks and digits of every script, and nothing invisible but the joiners
# that some scripts spell with. It allows all of ASCII, so _ASCII_FAULT narrows that.
_IDENTIFIER = get_profile("IdentifierClass")
_ASCII_FAULT = re.compile(r"[^\w.\x80-\U0010ffff-]|[.-]$")
_MOST_MARKS_IN_A_ROW = 5
# Digits, and Cyrillic and Greek letters, that read as Latin ones; i and l are one letter here.
_LOOKALIKES = str.maketrans(
    "i013457авекмнорстухѕіαβεηικμνορτυχ", "loleastabekmhopctyxslabehlkmnoptyx"
)
_LEVEL = "(easy|normal|hard|random)"
_MACHINE = "(bot|computer|cpu|standin)"
_RESERVED = re.compile(
    (
        f"{_LEVEL}?{_MACHINE}{_LEVEL}?|{_LEVEL}|guest|visitor|formerplayer|unnamed|deleted"
        "|anonymous|domination|staff|moderator|system|you|nobody|everyone"
    ).translate(_LOOKALIKES)
)


def check_name(name: str) -> None:
    if not 2 <= len(name) <= MAX_LENGTH:
        raise ValidationError(f"A name has 2 to {MAX_LENGTH} characters.")
    if not _is_well_formed(name):
        raise ValidationError(
            "Use letters and digits, with dots, hyphens or underscores between them."
        )
    alphabets = {unicodedata.name(letter, "").partition(" ")[0] for letter in name}
    if len(alphabets & {"LATIN", "CYRILLIC", "GREEK"}) > 1:
        raise ValidationError("Use one alphabet for the whole name.")
    stem = name.rstrip("0123456789")
    # Unicode's table spells m as rn.
    readings = (name, stem, look(name).replace("rn", "m"), look(stem).replace("rn", "m"))
    if any(_RESERVED.fullmatch(_as_it_reads(part)) for part in readings):
        raise ValidationError("That name could be taken for a bot, a guest or the site itself.")


def _is_well_formed(name: str) -> bool:
    try:
        _IDENTIFIER.enforce(name)
    except UnicodeError:
        return False
    return name[0].isalnum() and not _ASCII_FAULT.search(name) and not _piles_up_marks(name)


def _piles_up_marks(name: str) -> bool:
    """Says whether accents are doubled, which can't be seen, or stacked over other lines."""
    letters = unicodedata.normalize("NFD", name)
    for is_mark, run in groupby(letters, lambda each: unicodedata.category(each)[0] == "M"):
        marks = list(run) if is_mark else []
        if len(marks) > _MOST_MARKS_IN_A_ROW or len(set(marks)) < len(marks):
            return True
    return False


def _as_it_reads(name: str) -> str:
    plain = unicodedata.normalize("NFKD", name).casefold()
    return "".join(filter(str.isalnum, plain)).translate(_LOOKALIKES)
