"""Has the middleware about the reader: their session, mailed links, time zone and rate limits."""

from collections.abc import Callable

from django.contrib import auth
from django.contrib.auth.middleware import AuthenticationMiddleware
from django.contrib.auth.models import AnonymousUser
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import render
from django.utils import timezone
from django.utils.functional import SimpleLazyObject

from accounts.mail.refusals import notice_marked_link
from accounts.models import User
from accounts.rate_limits import RateLimited
from accounts.time_zones import ReadersZone

_WAS_SIGNED_OUT = "was_signed_out"  # in the session, where templates read it


class ReaderMiddleware:
    """Shows times in the reader's zone, and answers an uncaught rate limit with a page."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponseBase]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        notice_marked_link(request)
        with timezone.override(ReadersZone(request)):
            return self.get_response(request)

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if not isinstance(error, RateLimited):
            return None
        response = render(request, "429.html", {"reason": str(error)}, status=429)
        response["Retry-After"] = error.retry_after
        return response


class SignedOutMiddleware(AuthenticationMiddleware):
    """Notes that a session was ended from elsewhere, so that its pages can say so."""

    def process_request(self, request: HttpRequest) -> None:
        super().process_request(request)
        request.user = SimpleLazyObject(lambda: _user_of(request))  # type: ignore[assignment]


def _user_of(request: HttpRequest) -> User | AnonymousUser:
    # Asked first, since Django empties a session that has ended.
    was_signed_in = auth.SESSION_KEY in request.session
    request.user = user = auth.get_user(request)  # from now on without the slow lazy wrapper
    if user.is_authenticated:
        request.session.pop(_WAS_SIGNED_OUT, None)
    elif was_signed_in:
        request.session.setdefault(_WAS_SIGNED_OUT, True)
    return user
