"""Renders the partials of games/table/parts.html, and caches what comes out."""

from collections.abc import Hashable
from functools import lru_cache

from django.template.loader import render_to_string
from django.utils.safestring import SafeString


@lru_cache(maxsize=8192)
def part(name: str, **context: Hashable) -> SafeString:
    """Renders a partial once for each set of values, which are all that it sees.

    Most of the page is the same from move to move, and drawing is much of what a move costs.
    """
    return render_to_string(f"games/table/parts.html#{name}", context)
