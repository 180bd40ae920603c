"""Sets the language for the site's own words and for Django's, and picks each request's."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager
from typing import Any, TypeVar

from django.conf import settings
from django.http import HttpRequest, HttpResponseBase
from django.utils import translation
from django.utils.cache import patch_vary_headers
from django.utils.deprecation import MiddlewareMixin

from languages.current import ENGLISH, current, using

_View = TypeVar("_View", bound=Callable[..., HttpResponseBase])
_IN_ENGLISH = ("/api/", "/staff/", "/admin/")


@contextmanager
def speaking(code: str) -> Iterator[None]:
    """Words everything inside in this language, or in English if the site has no such one."""
    before = current()
    with using(code):
        if current() is before:
            yield
        else:
            with translation.override(current().code):
                yield


def in_english() -> AbstractContextManager[None]:
    """For staff, logs and programs."""
    return speaking(ENGLISH.code)


def browser_language(request: HttpRequest) -> str:
    """What was chosen in this browser, or else what it asks for. A program asks for nothing."""
    if "HTTP_ACCEPT_LANGUAGE" in request.META or settings.LANGUAGE_COOKIE_NAME in request.COOKIES:
        return translation.get_language_from_request(request)
    return ""


def reader_language(request: HttpRequest) -> str:
    """An account that has no language yet takes its browser's."""
    # A request for a host that isn't allowed is refused before it has a user.
    user = getattr(request, "user", None)
    if settings.SESSION_COOKIE_NAME not in request.COOKIES or not (user and user.is_authenticated):
        return browser_language(request)
    if not user.language and (asked_for := browser_language(request)):
        user.language = asked_for
        user.save(update_fields=["language"])
    return str(user.language)


def ignores_account(view: _View) -> _View:
    """Marks a view that needn't load the reader's account to learn its language."""
    vars(view)["ignores_account"] = True
    return view


class LanguageMiddleware:
    """Speaks the browser's language, until `speak_to_reader` is called."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponseBase]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        if request.path_info.startswith(_IN_ENGLISH):
            return self.get_response(request)
        with ExitStack() as spoken:
            vars(request)["spoken"] = spoken
            if code := browser_language(request):
                spoken.enter_context(speaking(code))
            response = self.get_response(request)
        if request.method != "POST" and response.get("Content-Type", "").startswith("text/html"):
            patch_vary_headers(response, ("Accept-Language", "Cookie"))
        return response


class AccountLanguageMiddleware(MiddlewareMixin):
    """Comes after a repeated form is answered: loading the account would end its old session."""

    def process_view(self, request: HttpRequest, view: object, *arguments: Any) -> None:
        if not getattr(view, "ignores_account", False):
            speak_to_reader(request)


def speak_to_reader(request: HttpRequest) -> None:
    """Speaks the account's language for the rest of the request."""
    spoken: ExitStack | None = getattr(request, "spoken", None)
    if spoken is not None and (code := reader_language(request)) and code != current().code:
        spoken.enter_context(speaking(code))
