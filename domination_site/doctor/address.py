"""Checks that a visitor can reach the site, and what the proxy on the way tells it."""

import http.client
import json
import ssl
from collections.abc import Callable
from contextlib import closing
from functools import wraps
from typing import NamedTuple
from urllib.parse import urlsplit

from django.conf import settings
from django.http import HttpRequest, HttpResponse

from domination_site import environment
from domination_site.doctor import Failure, Note, first_line

_HEADER = "Domination-Doctor"
_FORGED = "192.0.2.1"  # reserved for examples, so no real visitor has it

_View = Callable[[HttpRequest], HttpResponse]


class _Seen(NamedTuple):
    """What the site saw of the doctor's request. Anyone may ask, so it holds no address."""

    site_url: str
    proxy_count: int
    host: str
    proto: str
    proxies: int


def with_doctor_header(view: _View) -> _View:
    @wraps(view)
    def answer(request: HttpRequest) -> HttpResponse:
        response = view(request)
        if _HEADER in request.headers:
            hops = request.headers.get("X-Forwarded-For", "").replace(",", " ").split()
            seen = _Seen(
                settings.SITE_URL,
                settings.ALLAUTH_TRUSTED_PROXY_COUNT,
                request.get_host(),
                request.headers.get("X-Forwarded-Proto", "").partition(",")[0].strip()[:10],
                sum(hop != _FORGED for hop in hops),
            )
            response[_HEADER] = json.dumps(seen._asdict())
        return response

    return answer


def check_address() -> str:
    if not environment.text("SITE_URL"):
        raise Note("SITE_URL is not set, so links in mail work on this machine only.")
    status, seen = _visit()
    problems = _proxy_problems(seen)
    if status != 200:
        problems.append(f"/healthz answers {status}: see the site's log, and its DATABASE_URL.")
    if problems:
        raise Failure(" ".join(problems))
    way = f"through {seen.proxies} {'proxy' if seen.proxies == 1 else 'proxies'}"
    return f"{settings.SITE_URL} reaches the site {way if seen.proxies else 'directly'}."


def _visit() -> tuple[int, _Seen]:
    url = urlsplit(settings.SITE_URL)
    kind = http.client.HTTPSConnection if url.scheme == "https" else http.client.HTTPConnection
    try:
        with closing(kind(url.netloc, timeout=10)) as connection:
            connection.request("GET", "/healthz", None, {_HEADER: "1", "X-Forwarded-For": _FORGED})
            response = connection.getresponse()
    except ssl.SSLCertVerificationError as error:
        raise Failure(
            f"The certificate of {url.netloc} is not trusted ({error.verify_message}). "
            "Give the proxy one for the host in SITE_URL, with its whole chain."
        ) from error
    except (OSError, http.client.HTTPException) as error:
        raise Failure(
            f"{settings.SITE_URL} does not answer ({first_line(error)}). "
            "Start the site and its proxy, or correct SITE_URL."
        ) from error
    try:
        return response.status, _Seen(**json.loads(response.headers[_HEADER]))
    except (TypeError, ValueError):
        raise Failure(_stranger(response)) from None


def _stranger(response: http.client.HTTPResponse) -> str:
    if elsewhere := response.headers["Location"]:
        return f"{settings.SITE_URL} redirects to {elsewhere}. Set SITE_URL to where it ends."
    advice = {
        400: "Have the proxy pass on Host, and run the site with this SITE_URL.",
        502: "Start the site, and point the proxy at its port.",
    }.get(response.status, "Correct SITE_URL, or point the proxy at the site's port.")
    return f"{settings.SITE_URL} answers {response.status}, and not as this site would. {advice}"


def _proxy_problems(seen: _Seen) -> list[str]:
    url, expected = urlsplit(settings.SITE_URL), settings.ALLAUTH_TRUSTED_PROXY_COUNT
    problems = []
    if urlsplit(f"//{seen.host}").hostname != url.hostname:
        problems.append(f"The proxy sends Host: {seen.host}. Have it pass on the visitor's.")
    if url.scheme == "https" and seen.proto != "https":
        problems.append("Have the proxy send X-Forwarded-Proto: https, or no page opens.")
    if not seen.proxies and url.scheme == "https":
        problems.append("Have the proxy add the visitor's address to X-Forwarded-For.")
    elif seen.proxies != expected:
        harm = "can forge their address" if seen.proxies < expected else "share one rate limit"
        problems.append(
            f"PROXY_COUNT is {expected}, but proxies added {seen.proxies} to X-Forwarded-For. "
            f"Set it to {seen.proxies}, or visitors {harm}."
        )
    if (seen.site_url, seen.proxy_count) != (settings.SITE_URL, expected):
        problems.append(
            f"The site is running with SITE_URL={seen.site_url} and "
            f"PROXY_COUNT={seen.proxy_count}. Restart it with these settings."
        )
    return problems
