"""Template tags for the history's pages."""

from django import template
from django.urls import reverse
from django.utils.html import format_html

from games.history.logs import Outline
from games.models import Player

register = template.Library()

_TIMELINE_WIDTH = 1000


@register.simple_tag
def player_link(player: Player, name: str) -> str:
    """The name, leading to a profile unless it is a bot's, a guest's or a deleted account's."""
    user = player.user
    if user is None or user.is_guest or user.deleted_at:
        return name
    return format_html('<a href="{}">{}</a>', reverse("profile", args=[user.username]), name)


@register.filter
def battle_ticks(outline: Outline) -> str:
    """An SVG path with a tick for each battle, to lie under the replay's slider."""
    places = {round(step / outline.length * _TIMELINE_WIDTH) for step in outline.battles}
    return "".join(f"M{x} 0v1" for x in sorted(places))


@register.filter
def signed(number: float) -> str:
    return f"{number:+.1f}".replace("-", "−") if number else "0.0"
