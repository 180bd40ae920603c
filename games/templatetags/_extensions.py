"""The links that apps above add to this app's pages."""

from django import template
from django.http import HttpRequest

from accounts.models import User
from games import _extensions
from games._extensions import Link

register = template.Library()


@register.simple_tag
def nav_links(request: HttpRequest | str) -> list[Link]:
    if not isinstance(request, HttpRequest):  # an error page may be drawn without one
        return []
    return [link for links in _extensions.nav_links for link in links(request)]


@register.simple_tag
def staff_links(request: HttpRequest) -> list[Link]:
    return [link for links in _extensions.staff_links for link in links(request)]


@register.simple_tag
def my_links(user: User) -> list[Link]:
    return [link for links in _extensions.my_links for link in links(user)]


@register.simple_tag
def profile_marks(user: User, viewer_id: int | None) -> list[Link]:
    return [mark for marks in _extensions.profile_marks for mark in marks(user, viewer_id)]
