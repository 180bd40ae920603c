"""Refuses a request that is too large, before more than the limit is read."""

import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, suppress
from io import BytesIO
from typing import IO, Any, TypeVar, cast
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from django.core.handlers.wsgi import WSGIHandler, get_path_info
from django.http import Http404, HttpResponse, JsonResponse
from django.shortcuts import render
from django.urls import Resolver404, resolve
from django.utils.deprecation import MiddlewareMixin

from languages.messages import t
from languages.speaking import speak_to_reader
from web.htmx import HtmxRequest

KILOBYTE = 1024
MEGABYTE = 1024 * KILOBYTE
REQUEST_LIMIT = 100 * KILOBYTE
_DISCARD_SECONDS = 20
_BROKEN_OFF = "domination.broken_off"

View = TypeVar("View", bound=Callable[..., Any])


def accepts_upload(megabytes: int) -> Callable[[View], View]:
    """Lets a view take a file of this size, beside an ordinary form."""

    def mark(view: View) -> View:
        vars(view)["upload_megabytes"] = megabytes
        return view

    return mark


def _limit_of(view: Callable[..., Any]) -> int:
    return REQUEST_LIMIT + getattr(view, "upload_megabytes", 0) * MEGABYTE


class RequestLimitMiddleware(MiddlewareMixin):
    def process_view(
        self, request: HtmxRequest, view: Callable[..., Any], *_: object
    ) -> HttpResponse | None:
        if "\0" in request.path_info:  # PostgreSQL can't even look for such a name
            if request.path_info.startswith("/api/"):
                return JsonResponse({"error": "There is no such route."}, status=404)
            raise Http404
        if _BROKEN_OFF in request.META:
            return HttpResponse("The request broke off.", "text/plain", status=400)
        try:
            length = int(request.META.get("CONTENT_LENGTH") or 0)
        except ValueError:  # Django then reads nothing
            return None
        if length <= _limit_of(view):
            return None
        speak_to_reader(request)
        if megabytes := getattr(view, "upload_megabytes", 0):
            message = t("That is too large to send. The limit here is {size} MB.", size=megabytes)
        else:
            size = REQUEST_LIMIT // KILOBYTE
            message = t("That is too large to send. The limit here is {size} kB.", size=size)
        return _refuse(request, message)


def _refuse(request: HtmxRequest, message: str) -> HttpResponse:
    if request.path_info.startswith("/api/"):
        return JsonResponse({"error": message}, status=413)
    if request.htmx:
        return HttpResponse(message, content_type="text/plain; charset=utf-8", status=413)
    return render(request, "413.html", {"message": message}, status=413)


def drain_refused_uploads(application: WSGIHandler) -> WSGIApplication:
    """Reads and drops the rest of a refused upload, so that its sender sees the refusal."""

    def answer(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        body = environ["wsgi.input"]
        if "HTTP_TRANSFER_ENCODING" in environ and environ.get("wsgi.input_terminated"):
            _measure_chunked_body(environ)
        response = application(environ, start_response)  # for a file, the server's own wrapper
        if isinstance(response, HttpResponse) and response.status_code == 413:
            return _then_discard(response, body)
        return cast(Iterable[bytes], response)

    return answer


def _measure_chunked_body(environ: WSGIEnvironment) -> None:
    """Gives a chunked request a Content-Length, without which Django reads nothing."""
    try:
        limit = _limit_of(resolve(get_path_info(environ)).func)
    except Resolver404:
        return
    try:
        content = environ["wsgi.input"].read(limit + 1)
    except Exception:  # each server has errors of its own for a chunk that is cut short or wrong
        environ[_BROKEN_OFF] = True
    else:
        environ.update({"wsgi.input": BytesIO(content), "CONTENT_LENGTH": str(len(content))})


def _then_discard(response: HttpResponse, body: IO[bytes]) -> Iterator[bytes]:
    with closing(response), suppress(OSError):
        yield from response
        give_up_at = time.monotonic() + _DISCARD_SECONDS
        while time.monotonic() < give_up_at and body.read(64 * KILOBYTE):
            pass
