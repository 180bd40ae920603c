"""Templates that are drawn once for each set of values, for pages and for looks alike."""

from collections.abc import Hashable
from functools import lru_cache

from django.template.loader import render_to_string
from django.utils.safestring import SafeString


@lru_cache(maxsize=8192)
def part(name: str, **context: Hashable) -> SafeString:
    """An include that sees only the values given, and so is drawn once for each set of them.

    Most of the page is the same from move to move, and drawing is much of what a move costs.
    """
    return render_to_string(f"games/table/parts/_{name}.html", context)
