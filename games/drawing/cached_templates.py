"""Renders the partials of games/table/parts.html, and caches what comes out."""

from collections.abc import Hashable
from functools import cache

from django.template.loader import get_template
from django.utils.safestring import SafeString, mark_safe

from languages.current import cache_by_language

_partial = cache(get_template)  # Django's own cache skips partials


@cache_by_language(maxsize=8192)
def part(name: str, **context: Hashable) -> SafeString:
    """Renders a partial once for each set of values, which are all that it sees.

    Most of the page is the same from move to move, and drawing is much of what a move costs.
    """
    return mark_safe(_partial(f"games/table/parts.html#{name}").render(context))


def forget_parts() -> None:
    _partial.cache_clear()
    part.cache_clear()
