"""What other pages show of tournaments."""

from typing import Any

from django import template
from django.contrib.humanize.templatetags.humanize import ordinal

from clubs._pools._points import POINTS
from clubs.models import Club, Tournament
from clubs.models import _tournament as limits
from clubs.selectors._access import Reader
from clubs.selectors._tournament_lists import for_listing
from clubs.services._tournaments import NEW_TOURNAMENTS

register = template.Library()
register.filter("nth", ordinal)

_ON_A_CLUBS_PAGE = 4


@register.simple_tag
def latest_tournaments(club: Club, reader: Reader) -> list[Tournament]:
    held = club.tournaments.exclude(status=Tournament.Status.CANCELLED)
    return list(for_listing(held, reader)[:_ON_A_CLUBS_PAGE])


@register.simple_tag
def tournament_figures() -> dict[str, Any]:
    return {
        "entrants": limits.MAX_ENTRANTS,
        "pools": limits.MAX_POOL_SIZE,
        "organised": limits.MAX_ORGANISED,
        "name": limits.MAX_NAME_LENGTH,
        "wait": limits.LONGEST_WAIT,
        "between": limits.BETWEEN_SEASONS,
        "last_call": limits.LAST_CALL,
        "empty_seasons": limits.MAX_EMPTY_SEASONS,
        "rate": NEW_TOURNAMENTS,
        "points": POINTS,
    }
