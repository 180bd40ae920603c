"""An invitation's link to the lessons."""

from django.urls import reverse

from accounts.links import site_link


def lessons_link(route: str, *args: str) -> str:
    """The last lesson leads back to that route."""
    return f"{site_link('lessons')}?then={reverse(route, args=args)}"
