"""Gives the help pages the limits on clubs."""

from typing import Any

from django import template

from clubs import limits
from clubs.models.club import MAX_ABOUT_LENGTH, MAX_NAME_LENGTH
from languages.messages import t

register = template.Library()


@register.simple_tag
def club_limits() -> dict[str, Any]:
    return {
        "clubs": limits.MAX_CLUBS_A_USER,
        "members": limits.MAX_MEMBERS,
        "tables": limits.MAX_OPEN_TABLES,
        "maps": limits.MAX_SHARED_MAPS,
        "name": MAX_NAME_LENGTH,
        "about": MAX_ABOUT_LENGTH,
        "rates": {t("New clubs"): limits.NEW_CLUBS, t("Clubs joined"): limits.JOININGS},
    }
