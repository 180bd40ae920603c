"""Takes a reader's choice of language, and gives scripts their words."""

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.views import defaults, i18n
from django.views.decorators.cache import cache_control
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST, require_safe

from languages.current import available
from languages.script_words import script_of
from languages.speaking import ignores_account, speak_to_reader

_YEAR = 365 * 24 * 3600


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


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    speak_to_reader(request)  # an address with no route has no view for the middleware to meet
    return defaults.page_not_found(request, exception)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    speak_to_reader(request)
    return defaults.bad_request(request, exception)
