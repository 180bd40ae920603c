"""Has the middleware about the reader: their session, mailed links, time zone and rate limits."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import render
from django.utils import timezone

from accounts.mail.refusals import notice_marked_link
from accounts.rate_limits import RateLimited
from accounts.time_zones import ReadersZone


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
