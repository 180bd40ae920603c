"""Answers an open page at once, under a server that can't hold its question."""

from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.following.questions import answer, note_presence, read_question
from games.following.watched import KINDS
from languages.speaking import ignores_account


@ignores_account
@require_safe
@never_cache
def changes(request: HttpRequest) -> HttpResponse:
    if (question := read_question(request.META.get("QUERY_STRING", ""))) is None:
        raise Http404("There is no such game.")
    note_presence([question])
    values = {kind: KINDS[kind].read([name])[name] for kind, name in question.names.items()}
    return JsonResponse(answer(values, pause_seconds=1))


@ignores_account
@require_safe
@never_cache
def outdated_page(request: HttpRequest, game_id: str) -> HttpResponse:
    """Tells a game page from before an upgrade that its game has changed, so that it reloads."""
    return HttpResponse()
