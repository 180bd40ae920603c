"""Gives other pages what they show of tournaments."""

from typing import Any

from django import template

from clubs.access import Reader
from clubs.models import Club, Tournament, tournament
from clubs.tournaments.places import ordinal
from clubs.tournaments.pools.points import POINTS
from clubs.tournaments.queries import for_listing
from clubs.tournaments.tournament_changes import NEW_TOURNAMENTS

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
        "entrants": tournament.MAX_ENTRANTS,
        "pools": tournament.MAX_POOL_SIZE,
        "organised": tournament.MAX_ORGANISED,
        "name": tournament.MAX_NAME_LENGTH,
        "wait": tournament.LONGEST_WAIT,
        "between": tournament.BETWEEN_SEASONS,
        "last_call": tournament.LAST_CALL,
        "empty_seasons": tournament.MAX_EMPTY_SEASONS,
        "rate": NEW_TOURNAMENTS,
        "points": POINTS,
    }
