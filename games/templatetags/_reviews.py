"""Whether a page should link to a game's review."""

from django import template

from games.selectors._reviews import offers_review

register = template.Library()
register.filter(offers_review)
