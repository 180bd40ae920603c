"""Asks, only where a page would offer the lessons, whether its reader needs them."""

from django import template

from games.selectors._beginners import has_never_played

register = template.Library()
register.filter("has_never_played", has_never_played)
