"""The figures that the help states about clubs."""

from typing import Any

from django import template

from clubs.models._club import MAX_ABOUT_LENGTH, MAX_NAME_LENGTH
from clubs.services import _club_limits

register = template.Library()


@register.simple_tag
def club_limits() -> dict[str, Any]:
    return {
        "clubs": _club_limits.MAX_CLUBS_A_USER,
        "members": _club_limits.MAX_MEMBERS,
        "tables": _club_limits.MAX_OPEN_TABLES,
        "maps": _club_limits.MAX_SHARED_MAPS,
        "name": MAX_NAME_LENGTH,
        "about": MAX_ABOUT_LENGTH,
        "rates": {"New clubs": _club_limits.NEW_CLUBS, "Clubs joined": _club_limits.JOININGS},
    }
