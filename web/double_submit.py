"""Makes a form that is sent twice act once, and gives both requests the same answer.

Every drawing of a form has a stamp. The first request with that stamp and those values takes a
claim in the cache, and leaves its answer there. No database transaction is involved.
"""

import hashlib
import time
from collections.abc import Callable
from http.cookies import SimpleCookie
from typing import Any, NamedTuple, TypeVar

from django.conf import settings
from django.core.cache import cache
from django.http import (
    HttpRequest,
    HttpResponse,
    HttpResponseBase,
    HttpResponseRedirect,
    JsonResponse,
)
from django.shortcuts import render
from django.template import Context, Library
from django.template.defaulttags import CsrfTokenNode
from django.utils.crypto import salted_hmac
from django.utils.deprecation import MiddlewareMixin
from django.utils.html import format_html

STAMP = "stamp"
KEPT_SECONDS = 300
_CLAIM_SECONDS = 60  # frees the form if the process that had it dies
_WAIT_SECONDS = 10
_POLL_SECONDS = 0.05
_UNDER_WAY = "under way"
# What a page adds by itself, which may differ between two tries at the same thing.
_INCIDENTAL = {"csrfmiddlewaretoken", "revision", "version", "focus"}

_View = TypeVar("_View", bound=Callable[..., Any])
_Response = TypeVar("_Response", bound=HttpResponseBase)
register = Library()


class _Answer(NamedTuple):
    """A page's redirect, or else the API's reply."""

    url: str = ""
    cookies: SimpleCookie | None = None
    browser: str = ""
    json: bytes = b""
    status: int = 200


def safe_to_repeat(view: _View) -> _View:
    """Exempts a view that only sets a value, or that refuses a repeat by itself."""
    vars(view)["safe_to_repeat"] = True
    return view


def repeat_leads_to(response: _Response, url: str) -> _Response:
    """Says where a repeat goes, for a view that has acted and doesn't redirect."""
    vars(response)["repeat_leads_to"] = url
    return response


class DoubleSubmitMiddleware(MiddlewareMixin):
    """Answers a repeated POST. It comes before sessions and CSRF, whose cookies may change."""

    def process_view(
        self, request: HttpRequest, view: Callable[..., Any], *_: object
    ) -> HttpResponse | None:
        if request.method != "POST" or hasattr(view, "safe_to_repeat"):
            return None
        if (key := _key(request)) is None:
            return None
        give_up_at = time.monotonic() + _WAIT_SECONDS
        while not cache.add(key, _UNDER_WAY, _CLAIM_SECONDS):
            if isinstance(answer := cache.get(key), _Answer):
                return _again(request, answer)
            if time.monotonic() >= give_up_at:
                return _still_under_way(request)
            time.sleep(_POLL_SECONDS)
        vars(request)["claim"] = key
        return None

    def process_response(self, request: HttpRequest, response: _Response) -> _Response:
        if key := vars(request).get("claim"):
            if answer := _worth_keeping(request, response):
                cache.set(key, answer, KEPT_SECONDS)
            else:
                cache.delete(key)
        return response


def _is_api(request: HttpRequest) -> bool:
    return request.path_info.startswith("/api/")


def _key(request: HttpRequest) -> str | None:
    sent: list[object]
    if _is_api(request):
        if not (stamp := request.META.get("HTTP_IDEMPOTENCY_KEY")):
            return None
        sent = [stamp, request.META.get("HTTP_AUTHORIZATION"), request.body]
    elif request.POST.get(STAMP):
        sent = [field for field in request.POST.lists() if field[0] not in _INCIDENTAL]
        for name, file in request.FILES.items():
            sent.append((name, hashlib.sha256(file.read()).digest()))  # type: ignore[union-attr]
            file.seek(0)  # type: ignore[union-attr]
    else:
        return None
    return f"double-submit:{_digest([request.get_full_path(), sent])}"


def _browser(request: HttpRequest) -> str:
    names = settings.CSRF_COOKIE_NAME, settings.SESSION_COOKIE_NAME
    return _digest([request.COOKIES.get(name) for name in names])


def _digest(values: list[object]) -> str:
    return salted_hmac("repeat", ascii(values), algorithm="sha256").hexdigest()


def _worth_keeping(request: HttpRequest, response: HttpResponseBase) -> _Answer | None:
    """Returns the answer to keep, or None after a failure or form errors, which may be retried."""
    status = response.status_code
    if _is_api(request):
        if status >= 300 or not isinstance(response, HttpResponse):
            return None
        return _Answer(json=response.content, status=status)
    url = response["Location"] if status in (302, 303) else vars(response).get("repeat_leads_to")
    return _Answer(url, response.cookies, _browser(request)) if url else None


def _again(request: HttpRequest, answer: _Answer) -> HttpResponse:
    if not answer.url:
        return HttpResponse(answer.json, "application/json", answer.status)
    response = HttpResponseRedirect(answer.url)
    # A browser drops the first reply when it sends again, and with it a new session or a message.
    if answer.cookies and answer.browser == _browser(request):
        response.cookies = answer.cookies
    return response


def _still_under_way(request: HttpRequest) -> HttpResponse:
    if _is_api(request):
        why = "The first request with this key is still under way."
        refusal = {"error": why, "code": "under_way"}
        return JsonResponse(refusal, status=409, headers={"Retry-After": "5"})
    return render(request, "409.html", status=409)


@register.simple_tag(takes_context=True)
def csrf_token(context: Context) -> str:
    """Replaces Django's `{% csrf_token %}`, so that no form can be written without a stamp."""
    if not (field := CsrfTokenNode().render(context)):
        return ""
    # The token starts with a mask that is drawn anew for each page.
    stamp = str(context["csrf_token"])[:20]
    return format_html('{}<input type="hidden" name="{}" value="{}">', field, STAMP, stamp)
