"""The lessons' pages."""

import re
from datetime import timedelta

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from domination_site._repeats import safe_to_repeat
from domination_site.context_processors import can_play_now
from games.table._practice import Link
from games.table._syllabus import lessons
from games.views.table._practice import practice_table

# A cookie, since a session would store a row for each visitor.
_CAME_FROM = "after_lessons"
_REMEMBERED_FOR = timedelta(hours=2)
_INVITATION = re.compile(r"/games/\w{1,40}/(invitation/\w{1,80}/|\?key=[\w-]{0,80})?", re.ASCII)


@require_safe
@never_cache
def contents(request: HttpRequest) -> HttpResponse:
    """`?then=` is the invitation or waiting room to which the last lesson leads back."""
    context = {"lessons": lessons(), "then": (then := _came_from(request))}
    response = render(request, "games/practice/lessons.html", context)
    if then and "then" in request.GET:
        response.set_cookie(
            _CAME_FROM,
            then,
            max_age=_REMEMBERED_FOR,
            path=request.path,
            secure=request.is_secure(),
            httponly=True,
            samesite="Lax",
        )
    return response


@safe_to_repeat  # it stores nothing
@require_http_methods(["GET", "HEAD", "POST"])
def lesson(request: HttpRequest, lesson: str, moves: str = "") -> HttpResponse:
    slugs = [each.slug for each in lessons()]
    if lesson not in slugs:
        raise Http404("There is no such lesson.")
    place = slugs.index(lesson)
    later = slugs[place + 1 :]
    practice = lessons()[place].practice(
        f"Lesson {place + 1} of {len(slugs)}",
        Link("All lessons", reverse("lessons")),
        Link("Next lesson", reverse("lesson", args=later[:1])) if later else _to_a_game(request),
    )
    return practice_table(request, practice, reverse("lesson", args=[lesson]), moves)


def _came_from(request: HttpRequest) -> str:
    then = request.GET.get("then") or request.COOKIES.get(_CAME_FROM, "")
    return then if _INVITATION.fullmatch(then) else ""


def _to_a_game(request: HttpRequest) -> Link:
    if then := _came_from(request):
        return Link("To your game", then)
    if can_play_now(request)["can_play_now"]():
        return Link("Play now", reverse("play_now"), posts=True)
    return Link("Start a game", reverse("new_game"))
