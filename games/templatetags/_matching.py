"""What pages say of possible opponents."""

from collections.abc import Mapping, Sequence

from django import template

from games.models import Player
from games.selectors import _promptness

register = template.Library()


@register.simple_tag
def promptness(
    players: Sequence[Player], reader_id: int | None, habits: Mapping[int, str] | None = None
) -> str:
    """A list of tables passes `habits`, read once for them all."""
    habits = _promptness.habits_of(players) if habits is None else habits
    return _promptness.promptness(players, habits, reader_id)
