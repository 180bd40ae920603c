"""Writes the script that gives the other scripts their words."""

import hashlib
import json
from functools import cache

from languages.current import Language

SCRIPT_CONTEXT = "script"
_COUNTS_LISTED = 200  # larger ones take the form of 100 and their last two digits


@cache
def script_of(language: Language) -> str:
    """What `t` in site.js reads: each message's forms, and the form that each count takes."""
    messages: dict[str, list[str]] = {}
    for key, text in getattr(language.catalogue, "_catalog", {}).items():
        context, _, english = (key if isinstance(key, str) else key[0]).partition("\x04")
        if context == SCRIPT_CONTEXT:
            messages.setdefault(english, []).append(text)
    form_for = getattr(language.catalogue, "plural", lambda count: int(count != 1))
    forms = "".join(str(form_for(count)) for count in range(_COUNTS_LISTED))
    words = json.dumps({"messages": messages, "forms": forms}, ensure_ascii=False)
    return f"window.translations = {words};"


def script_version(language: Language) -> str:
    return hashlib.sha256(script_of(language).encode()).hexdigest()[:12]
