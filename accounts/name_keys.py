"""Reduces names to keys for comparing, in Python since databases differ about case.

Both keys are stored with a name, so a change here needs a migration that works them out again.
"""

import unicodedata
from functools import cache

from accounts.text_direction import INVISIBLE_HELPERS

_UNSEEN = dict.fromkeys(map(ord, INVISIBLE_HELPERS))  # a name copied from a page may bring them
_DIRECTION_MARK = "\u200e"


def spelling(name: str) -> str:
    """Returns a key that is the same however the name is typed: in any case, form or width."""
    folded = unicodedata.normalize("NFKD", unicodedata.normalize("NFKD", name).casefold())
    # Turkish pairs I with a dotless i, and a dotted I with i.
    folded = folded.translate(_UNSEEN).replace("\u0131", "i").replace("i\u0307", "i")
    return unicodedata.normalize("NFKC", folded)


def look(name: str) -> str:
    """Returns a key that is the same for names that look alike, such as Milla and MiIla."""
    # Before case is folded too, since a capital may resemble what its small letter doesn't.
    return _skeleton(_skeleton(name).casefold())


def _skeleton(name: str) -> str:
    """Returns the name's skeleton, as Unicode's UTS #39 defines it."""
    letters = unicodedata.normalize("NFKD", name).translate(_UNSEEN)
    return unicodedata.normalize("NFD", letters.translate(_prototypes()))


@cache
def _prototypes() -> dict[int, str]:
    # Imported late: reading the table takes a moment, and few requests need it.
    from confusable_homoglyphs.confusables import confusables_data

    # The library lists each pair both ways. A prototype is the side with more partners.
    def rank(text: str) -> tuple[int, int, int]:
        bare = text.strip(_DIRECTION_MARK)
        return len(confusables_data[text]), len(bare), -ord(bare[0])

    prototypes = {}
    for text, partners in confusables_data.items():
        if len(letter := text.strip(_DIRECTION_MARK)) == 1:
            best = max(text, partners[0]["c"], key=rank)
            prototypes[ord(letter)] = best.strip(_DIRECTION_MARK)
    return prototypes
