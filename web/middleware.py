"""Has the middleware that helps with a browser's Back and Reload buttons."""

from collections.abc import Callable

from django.contrib.auth import SESSION_KEY
from django.http import HttpRequest, HttpResponseBase, HttpResponseRedirect
from django.urls import is_valid_path
from django.utils.deprecation import MiddlewareMixin
from django.utils.encoding import escape_uri_path


class DeadEndMiddleware(MiddlewareMixin):
    """Redirects a browser's GET of a POST-only address to the nearest page above it.

    An error or a sign-in can leave it there. Programs get their 405.
    """

    def process_response(
        self, request: HttpRequest, response: HttpResponseBase
    ) -> HttpResponseBase:
        if response.status_code != 405 or request.method != "GET":
            return response
        path = request.path_info
        if path.startswith("/api/") or "text/html" not in request.headers.get("Accept", ""):
            return response
        while (path := path.rstrip("/").rpartition("/")[0] + "/") != "/":
            if is_valid_path(path):
                break
        query = request.META.get("QUERY_STRING")
        return HttpResponseRedirect(escape_uri_path(path) + (f"?{query}" if query else ""))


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
