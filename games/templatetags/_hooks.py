"""The reader's chat app, for the settings page."""

from django import template

from games.selectors._hooks import own_hook

register = template.Library()
register.simple_tag(own_hook)
