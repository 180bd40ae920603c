"""Keeps what someone saw while signed in out of the browser's caches, and so away from Back."""

from collections.abc import Callable

from django.contrib.auth import SESSION_KEY
from django.http import HttpRequest, HttpResponseBase


class PrivatePagesMiddleware:
    """Keeps signed-in pages out of the browser's caches, so that Back can't show them."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponseBase]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        response = self.get_response(request)
        # A reply that never read the session is the same for everyone, and costs no query here.
        if request.session.accessed and SESSION_KEY in request.session:
            response.headers.setdefault("Cache-Control", "private, no-store")
        return response
