"""Refusing a request that is too large before any of it is read."""

from collections.abc import Callable
from typing import Any, TypeVar

from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.utils.deprecation import MiddlewareMixin

KILOBYTE = 1024
MEGABYTE = 1024 * KILOBYTE
REQUEST_LIMIT = 100 * KILOBYTE

View = TypeVar("View", bound=Callable[..., Any])


def accepts_upload(megabytes: int) -> Callable[[View], View]:
    """Let a view take a file of this size, beside an ordinary form."""

    def mark(view: View) -> View:
        vars(view)["upload_megabytes"] = megabytes
        return view

    return mark


class RequestLimitMiddleware(MiddlewareMixin):
    def process_view(
        self, request: HttpRequest, view: Callable[..., Any], *_: object
    ) -> HttpResponse | None:
        if "\0" in request.path_info:  # PostgreSQL can't even look for such a name
            if request.path_info.startswith("/api/"):
                return JsonResponse({"error": "There is no such route."}, status=404)
            raise Http404
        megabytes = getattr(view, "upload_megabytes", 0)
        try:
            length = int(request.META.get("CONTENT_LENGTH") or 0)
        except ValueError:  # Django then reads nothing
            return None
        if length <= REQUEST_LIMIT + megabytes * MEGABYTE:
            return None
        limit = f"{megabytes} MB" if megabytes else f"{REQUEST_LIMIT // KILOBYTE} kB"
        return _refuse(request, f"That is too large to send. The limit here is {limit}.")


def _refuse(request: HttpRequest, message: str) -> HttpResponse:
    if request.path_info.startswith("/api/"):
        return JsonResponse({"error": message}, status=413)
    if "HX-Request" in request.headers:
        return HttpResponse(message, content_type="text/plain; charset=utf-8", status=413)
    return render(request, "413.html", {"message": message}, status=413)
