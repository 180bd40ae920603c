"""Template tags for lists of games: turns waiting, and lengths of time."""

from datetime import datetime, timedelta

from django import template
from django.template import Context
from django.utils import timezone

from games.selectors.lobby import seats_awaited
from games.table.reader import Reader

register = template.Library()

_UNITS = {"day": timedelta(days=1), "hour": timedelta(hours=1), "minute": timedelta(minutes=1)}


@register.simple_tag(takes_context=True)
def games_awaiting(context: Context) -> int:
    """How many games await the reader, besides the one that the page is about."""
    if isinstance(reader := context.get("reader"), Reader):
        return reader.games_awaiting
    user_id = getattr(context.get("user"), "pk", None)
    shown = getattr(context.get("game"), "pk", None)
    return seats_awaited(user_id, but_in=shown).count() if user_id else 0


@register.filter
def duration(span: timedelta) -> str:
    """As in "1 day 4 hours": the largest unit, and the next unless that is 0."""
    counts: list[tuple[int, str]] = []
    for unit, length in _UNITS.items():
        count, span = divmod(max(span, timedelta(0)), length)
        if count or counts:
            counts.append((count, unit))
    words = (f"{count} {unit}{'s' * (count > 1)}" for count, unit in counts[:2] if count)
    return " ".join(words) or "under a minute"


@register.filter
def time_left(moment: datetime) -> timedelta:
    return max(moment - timezone.now(), timedelta(0))
