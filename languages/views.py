"""Takes a reader's choice of language, and gives scripts their words."""

import hashlib
import json
from functools import cache

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.views import defaults, i18n
from django.views.decorators.cache import cache_control
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST, require_safe

from languages.current import Language, available
from languages.speaking import ignores_account, speak_to_reader

SCRIPT_CONTEXT = "script"
_YEAR = 365 * 24 * 3600
_COUNTS_LISTED = 200  # larger ones take the form of 100 and their last two digits


# A token would set a cookie on every page. Another site's form comes without the session's cookie,
# so it can't change an account.
@csrf_exempt
@require_POST
def choose(request: HttpRequest) -> HttpResponse:
    response = i18n.set_language(request)
    code = request.POST.get("language", "")
    if code not in available():
        response.cookies.pop(settings.LANGUAGE_COOKIE_NAME, None)
    elif request.user.is_authenticated:
        request.user.language, request.user.language_was_offered = code, True
        request.user.save(update_fields=["language", "language_was_offered"])
    return response


@ignores_account
@require_safe
@cache_control(max_age=_YEAR, immutable=True)
def words(request: HttpRequest, code: str) -> HttpResponse:
    if code not in available():
        raise Http404
    return HttpResponse(script_of(available()[code]), "text/javascript; charset=utf-8")


@cache
def script_of(language: Language) -> str:
    """What `t` in site.js reads: each message's forms, and the form that each count takes."""
    messages: dict[str, list[str]] = {}
    for key, text in getattr(language.catalogue, "_catalog", {}).items():
        context, _, english = (key if isinstance(key, str) else key[0]).partition("\x04")
        if context == SCRIPT_CONTEXT:
            messages.setdefault(english, []).append(text)
    form_for = getattr(language.catalogue, "plural", lambda count: int(count != 1))
    forms = "".join(str(form_for(count)) for count in range(_COUNTS_LISTED))
    words = json.dumps({"messages": messages, "forms": forms}, ensure_ascii=False)
    return f"window.words = {words};"


def script_version(language: Language) -> str:
    return hashlib.sha256(script_of(language).encode()).hexdigest()[:12]


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    speak_to_reader(request)  # an address with no route has no view for the middleware to meet
    return defaults.page_not_found(request, exception)
