"""Puts the routes together, and answers in JSON where Django or ninja would not."""

from typing import Any

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponseBase
from django.urls import URLPattern, re_path
from django.views.decorators.csrf import csrf_exempt
from ninja import NinjaAPI
from ninja.errors import HttpError, ValidationError
from ninja.openapi.schema import OpenAPISchema
from ninja.parser import Parser

from games.api import history, invitations, lobby, messages, offers, plans, play, webhook
from games.api.auth import BearerToken
from games.api.errors import answer_error, refusal
from games.engine.fields import decode_text, parse_json, read_object
from games.models import extensions


class _Parser(Parser):
    def parse_body(self, request: HttpRequest) -> dict[str, Any]:
        return read_object(parse_json(decode_text(request.body)), "The body")


class _Api(NinjaAPI):
    _schema: OpenAPISchema | None = None

    def get_openapi_schema(self, **options: Any) -> OpenAPISchema:
        """Builds the schema only once: it takes a third of a second, and anyone may ask."""
        self._schema = self._schema or super().get_openapi_schema(**options)
        return self._schema


api = _Api(
    title=settings.SITE_NAME,
    version="1",
    auth=BearerToken(),
    parser=_Parser(),
    urls_namespace="api",
    docs_url=None,  # its page loads scripts from another host
)
for _kind in (Exception, Http404, HttpError, ValidationError):
    api.add_exception_handler(_kind, answer_error)
for _routes in (lobby, invitations, play, plans, offers, messages, history, webhook):
    api.add_router("", _routes.router)
for _path in extensions.api_routers:
    api.add_router("", _path)


def _with_json_405(pattern: URLPattern) -> URLPattern:
    view = pattern.callback

    @csrf_exempt
    def answer(request: HttpRequest, **arguments: Any) -> HttpResponseBase:
        response: HttpResponseBase = view(request, **arguments)
        if response.status_code != 405:
            return response
        allowed = response["Allow"]
        return refusal(405, "wrong_method", f"This route takes {allowed}.", {"Allow": allowed})

    pattern.callback = answer
    return pattern


@csrf_exempt
def _other_route(request: HttpRequest, rest: str) -> HttpResponseBase:
    """Forgives a slash at the end: many clients would follow a redirect with a GET."""
    for pattern in _patterns:
        if match := pattern.resolve(rest.rstrip("/")):
            response: HttpResponseBase = match.func(request, **match.kwargs)
            return response
    return refusal(404, "no_such_route", "There is no such route. openapi.json lists them all.")


_patterns = [
    _with_json_405(pattern)
    for pattern in api.urls[0]
    if isinstance(pattern, URLPattern) and pattern.name != "api-root"
]
app_name = "api"
urlpatterns = [
    *_patterns,
    # ninja reverses "api-root" to learn the prefix for its OpenAPI document.
    re_path(r"^$", _other_route, {"rest": ""}, name="api-root"),
    re_path(r"^(?P<rest>[\s\S]+)$", _other_route, name="other_route"),
]
