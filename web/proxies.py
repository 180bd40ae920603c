"""Checks the proxy's headers on each request, since they can't be known at start-up."""

import logging
import time
from collections.abc import Callable
from ipaddress import ip_address

from django.conf import settings
from django.http import HttpRequest, HttpResponse, HttpResponseBase, JsonResponse

logger = logging.getLogger(__name__)

_REPEAT_SECONDS = 3600
_SIGNS_OF_A_PROXY = ("X-Forwarded-For", "X-Forwarded-Host", "X-Real-IP", "Forwarded")
_REDIRECTED = "sent_to_https"
_NO_PROTO = (
    "SITE_URL starts with https, but the proxy in front does not send X-Forwarded-Proto: https. "
    "With nginx, add: proxy_set_header X-Forwarded-Proto $scheme;"
)


class ProxyMiddleware:
    """Names what is set up wrongly, and goes on serving where it can."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponseBase]) -> None:
        self._get_response = get_response
        self._logged_at: dict[str, float] = {}

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        if request.path_info == "/healthz":  # monitors ask it directly
            return self._get_response(request)
        if settings.SECURE_SSL_REDIRECT and not request.is_secure():
            return self._redirect_once(request)
        self._settle_address(request)
        return self._get_response(request)

    def _redirect_once(self, request: HttpRequest) -> HttpResponseBase:
        silent = "X-Forwarded-Proto" not in request.headers
        proxied = any(sign in request.headers for sign in _SIGNS_OF_A_PROXY)
        if (silent and proxied) or _REDIRECTED in request.COOKIES:
            self._log(_NO_PROTO)
            message = f"This site is not set up yet. {_NO_PROTO}"
            if request.path_info.startswith("/api/"):
                return JsonResponse({"error": message}, status=400)
            return HttpResponse(f"{message}\n", "text/plain", status=400)
        if silent:
            self._log(f"A request came without a proxy's headers. If one brought it: {_NO_PROTO}")
        response = self._get_response(request)
        # A browser returns this only over HTTPS, so a request that has it is going in circles.
        response.set_cookie(_REDIRECTED, "1", max_age=10, secure=True, httponly=True)
        response["Cache-Control"] = "no-store"
        return response

    def _settle_address(self, request: HttpRequest) -> None:
        """Rewrites X-Forwarded-For for allauth, which fails on a short or unreadable one."""
        expected = settings.ALLAUTH_TRUSTED_PROXY_COUNT
        hops = request.META.get("HTTP_X_FORWARDED_FOR", "").replace(",", " ").split()
        if not expected:
            if hops:
                self._log(
                    "PROXY_COUNT is 0, but a request came with X-Forwarded-For. "
                    "Behind a proxy, set it to 1, or all visitors share one rate limit."
                )
            return
        address = _address(hops[-expected:][0]) if hops else None
        if not address:
            self._log(
                f"PROXY_COUNT is {expected}, but a request came with no address in "
                "X-Forwarded-For. Have the proxy add it, or all visitors share one rate limit."
            )
        elif len(hops) < expected:
            self._log(
                f"PROXY_COUNT is {expected}, but a request came through {len(hops)}. "
                f"Set it to {len(hops)}, or visitors can forge their address."
            )
        request.META["HTTP_X_FORWARDED_FOR"] = ",".join([address] * expected) if address else ""
        vars(request).pop("headers", None)  # a cached copy

    def _log(self, problem: str) -> None:
        now = time.monotonic()
        if problem not in self._logged_at or now > self._logged_at[problem] + _REPEAT_SECONDS:
            self._logged_at[problem] = now
            logger.warning(problem)


def _address(hop: str) -> str | None:
    """Returns a hop's IP address, without the port that some proxies add."""
    for candidate in (hop, hop.rpartition(":")[0]):
        try:
            return str(ip_address(candidate.strip("[]")))
        except ValueError:
            continue
    return None
