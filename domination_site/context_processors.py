"""Adds the values that every page's template can use."""

from collections.abc import Callable
from functools import partial
from urllib.parse import urlencode

from django.http import HttpRequest

from accounts.guests import may_play
from domination_site.papers.summary import Summary, summary


def come_back(request: HttpRequest) -> dict[str, str]:
    """Gives the query that brings a reader back here from the sign-in and sign-up links."""
    if request.path.startswith("/accounts/"):
        target = request.GET.get("next", "")
    else:
        target = request.get_full_path() if request.method == "GET" and request.path != "/" else ""
    return {"come_back": f"?{urlencode({'next': target})}" if target else ""}


def can_play_now(request: HttpRequest) -> dict[str, Callable[[], bool]]:
    """Says whether to offer the computer, lazily so that only a page that asks loads the user."""
    return {"can_play_now": partial(may_play, request)}


def papers(request: HttpRequest) -> dict[str, Callable[[], Summary]]:
    return {"papers": summary}
