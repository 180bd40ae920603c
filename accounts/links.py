"""Builds links for mail. They start at SITE_URL, never at a Host header that a visitor chose."""

from django.conf import settings
from django.urls import reverse


def site_link(name: str, *args: object, next_url: str | None = None) -> str:
    query = {"next": next_url} if next_url else None
    return f"{settings.SITE_URL}{reverse(name, args=args, query=query)}"


def through_sign_in(path: str) -> str:
    """Returns a link to the sign-in page, which passes a signed-in reader on to `path`."""
    return site_link("account_login", next_url=path)
