"""The lessons' pages."""

import re
from dataclasses import replace
from datetime import timedelta

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from accounts.guests import may_play
from games.lessons.practice import Attempt, Banner, Link
from games.lessons.practice_views import practice_table
from games.lessons.syllabus import lessons
from languages.messages import t
from web.double_submit import safe_to_repeat

# Cookies, since a session would store a row for each visitor.
_CAME_FROM = "after_lessons"
_REMEMBERED_FOR = timedelta(hours=2)
_DONE = "lessons_done"
TICKED_FOR = timedelta(days=30)
_INVITATION = re.compile(r"/games/\w{1,40}/(invitation/\w{1,80}/|\?key=[\w-]{0,80})?", re.ASCII)


@require_safe
@never_cache
def contents(request: HttpRequest) -> HttpResponse:
    """`?then=` is the invitation or waiting room to which the last lesson leads back."""
    done, then = _done(request), _came_from(request)
    left = [each for each in lessons() if each.slug not in done]
    context = {"lessons": lessons(), "done": done, "left": left, "then": then}
    response = render(request, "games/lessons/lessons.html", context)
    if then and "then" in request.GET:
        _remember(request, response, _CAME_FROM, then, _REMEMBERED_FOR)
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
        t("Lesson {number} of {total}", number=place + 1, total=len(slugs)),
        Link(t("All lessons"), reverse("lessons")),
        Link(t("Next lesson"), reverse("lesson", args=later[:1])) if later else _to_a_game(request),
    )
    done = _done(request)

    def judge(attempt: Attempt) -> Banner:
        if (banner := practice.judge(attempt)).tone == "good":
            done.add(lesson)
        return banner

    home = reverse("lesson", args=[lesson])
    response = practice_table(request, replace(practice, judge=judge), home, moves)
    if done != _done(request):
        _remember(request, response, _DONE, ".".join(sorted(done)), TICKED_FOR)
    return response


def _done(request: HttpRequest) -> set[str]:
    return {each.slug for each in lessons()} & set(request.COOKIES.get(_DONE, "").split("."))


def _remember(
    request: HttpRequest, response: HttpResponse, name: str, value: str, time: timedelta
) -> None:
    response.set_cookie(
        name,
        value,
        max_age=time,
        path=reverse("lessons"),
        secure=request.is_secure(),
        httponly=True,
        samesite="Lax",
    )


def _came_from(request: HttpRequest) -> str:
    then = request.GET.get("then") or request.COOKIES.get(_CAME_FROM, "")
    return then if _INVITATION.fullmatch(then) else ""


def _to_a_game(request: HttpRequest) -> Link:
    if then := _came_from(request):
        return Link(t("To your game"), then)
    if may_play(request):
        return Link(t("Play now"), reverse("play_now"), posts=True)
    return Link(t("Start a game"), reverse("new_game"))
