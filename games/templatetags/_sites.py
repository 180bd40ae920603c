"""Advice on where a castle goes. It is the same for everyone, so rated games have it too."""

from django import template

from games.bots.castles import _good_sites
from games.engine.board import Island
from games.engine.state import State

register = template.Library()


@register.filter
def good_sites(state: State) -> list[Island]:
    return [state.board.islands[site] for site in _good_sites(state)]
