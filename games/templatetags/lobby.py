"""Template tags for lists of games: turns waiting, and lengths of time."""

from datetime import datetime, timedelta

from django import template
from django.template import Context
from django.utils import timezone

from games.engine.rules import PACES
from games.selectors._durations import in_words
from games.selectors._nicknames import name_of
from games.selectors.lobby import _count_awaited
from games.table.reader import Reader

register = template.Library()
register.filter("game_name", name_of)


@register.simple_tag(takes_context=True)
def games_awaiting(context: Context) -> int:
    """How many games await the reader, besides the one that the page is about."""
    if isinstance(reader := context.get("reader"), Reader):
        return reader.games_awaiting
    user_id = getattr(context.get("user"), "pk", None)
    shown = getattr(context.get("game"), "pk", None)
    return _count_awaited(user_id, but_in=shown) if user_id else 0


@register.simple_tag
def paces() -> dict[int, str]:
    return PACES


@register.filter
def duration(span: timedelta) -> str:
    """As in "1 day 4 hours": the largest unit, and the next unless that is 0."""
    return in_words(span)


@register.filter
def time_left(moment: datetime) -> timedelta:
    return max(moment - timezone.now(), timedelta(0))
