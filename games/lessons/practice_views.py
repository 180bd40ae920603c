"""Views of a practice table. The moves so far are in its address, signed; nothing is stored."""

from collections.abc import Sequence
from datetime import timedelta
from typing import NamedTuple

from django.contrib import messages
from django.core import signing
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render

from accounts.rate_limits import Limit, visitor_key
from games.engine.action_format import action_to_json, read_action
from games.engine.actions import Action
from games.engine.errors import Refusal
from games.lessons.practice import Attempt, Practice
from games.lessons.practice_page import PracticeReader, practice_context
from games.table.focus import NO_FOCUS, Focus, read_focus
from games.table.forms import read_step
from games.table.responses import is_htmx
from games.table.sheets import focus_after

_LONGEST_MOVES = 3000  # characters: gunicorn reads a request line of 4094
# Enough for a class that shares one address.
PAGES = Limit("practice", 1200, timedelta(minutes=1), "You are moving too fast.", per_process=True)
_ACTIONS_A_PAGE = 60  # replaying so many costs as much as drawing one


class _View(NamedTuple):
    reader: PracticeReader
    focus: Focus = NO_FOCUS
    error: str = ""
    just_moved: bool = False


def practice_table(
    request: HttpRequest, practice: Practice, home: str, moves: str = ""
) -> HttpResponse:
    """For GET and POST, at the path `home` and at `home` + "<moves>/"."""
    PAGES.spend(visitor := visitor_key(request))
    try:
        steps = _steps_in(moves, home)
        for _ in range(sum(map(len, steps)) // _ACTIONS_A_PAGE):
            PAGES.spend(visitor)
        attempt = Attempt(practice, steps)
    except (signing.BadSignature, Refusal):
        lost = "Those moves can't be found, so this starts again."
        return _reply(request, home, _View(PracticeReader(Attempt(practice)), error=lost))
    if request.method == "POST":
        return _reply(request, home, _after_move(request.POST, attempt, home))
    focus = read_focus(request.GET, attempt.state.board)
    return _draw(request, home, _View(PracticeReader(attempt), focus))


def _after_move(posted: QueryDict, attempt: Attempt, home: str) -> _View:
    if "undo" in posted:
        return _View(PracticeReader(Attempt(attempt.practice, attempt.steps[:-1])))
    try:
        step = read_step(posted)
        later = Attempt(attempt.practice, [*attempt.steps, step])
        if len(_address(later, home)) > _LONGEST_MOVES:
            raise Refusal("too_many_moves", "That is more than one try can hold. Start again.")
    except Refusal as refusal:
        return _View(PracticeReader(attempt), error=refusal.message)
    reader = PracticeReader(later)
    return _View(reader, focus_after(reader, step[-1]), just_moved=True)


def _reply(request: HttpRequest, home: str, view: _View) -> HttpResponse:
    if is_htmx(request):
        return _draw(request, home, view)
    if view.error:
        messages.error(request, view.error)
    return redirect(f"{_address(view.reader.attempt, home)}?{view.focus.query}".rstrip("?"))


def _draw(request: HttpRequest, home: str, view: _View) -> HttpResponse:
    urls = {"home": home, "game_move": _address(view.reader.attempt, home)}
    context = practice_context(view.reader, view.focus, view.just_moved)
    context |= {"urls": urls, "error": view.error, "whole": True}
    template = f"games/lessons/{'update' if is_htmx(request) else 'table'}.html"
    response = render(request, template, context)
    response["Cache-Control"] = "private, no-store"
    if view.error:
        response["X-Refused"] = "1"
    return response


def _address(attempt: Attempt, home: str) -> str:
    steps = [[action_to_json(action) for action in step] for step in attempt.steps]
    return f"{home}{signer(home).sign_object(steps, compress=True)}/" if steps else home


def _steps_in(moves: str, home: str) -> list[Sequence[Action]]:
    steps = signer(home).unsign_object(moves) if moves else []
    return [[read_action(action) for action in step] for step in steps]


def signer(home: str) -> signing.Signer:
    return signing.Signer(salt=f"practice {home}")
