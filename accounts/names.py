"""Players' names: none may pass for a bot, a guest, a former player or the site itself."""

import re
import unicodedata

from django.core.exceptions import ValidationError

MAX_LENGTH = 30
REMOVED_PREFIX = "unnamed-"

_SHAPE = re.compile(r"[^\W_](?:[\w.-]*\w)?")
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
    if not _SHAPE.fullmatch(name):
        raise ValidationError(
            "Use letters and digits, with dots, hyphens or underscores between them."
        )
    alphabets = {unicodedata.name(letter, "").partition(" ")[0] for letter in name}
    if len(alphabets & {"LATIN", "CYRILLIC", "GREEK"}) > 1:
        raise ValidationError("Use one alphabet for the whole name.")
    stem = name.rstrip("0123456789")
    if any(_RESERVED.fullmatch(_as_it_reads(part)) for part in (name, stem)):
        raise ValidationError("That name could be taken for a bot, a guest or the site itself.")


def _as_it_reads(name: str) -> str:
    plain = unicodedata.normalize("NFKD", name).casefold()
    return "".join(filter(str.isalnum, plain)).translate(_LOOKALIKES)
