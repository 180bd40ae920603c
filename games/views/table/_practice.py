"""Answers for a practice table. The moves so far are in its address, signed; nothing is stored."""

from collections.abc import Sequence

from django.contrib import messages
from django.core import signing
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from games.engine.action_format import action_to_json, read_action
from games.engine.actions import Action
from games.engine.errors import Refusal
from games.forms.table import read_step
from games.table._practice import Attempt, Practice
from games.table._practice_page import PracticeReader, practice_context
from games.table.focus import NO_FOCUS, Focus, read_focus
from games.table.sheets import focus_after
from games.views.table.replies import is_htmx

_LONGEST_MOVES = 3000  # characters: gunicorn reads a request line of 4094


def practice_table(
    request: HttpRequest, practice: Practice, home: str, moves: str = ""
) -> HttpResponse:
    """For GET and POST, at the path `home` and at `home` + "<moves>/"."""
    try:
        attempt = Attempt(practice, _steps_in(moves, home))
    except (signing.BadSignature, Refusal):
        lost = "Those moves can't be found, so this starts again."
        return _reply(request, PracticeReader(Attempt(practice)), home, NO_FOCUS, error=lost)
    if request.method == "POST":
        return _move(request, attempt, home)
    return _draw(
        request, PracticeReader(attempt), home, read_focus(request.GET, attempt.state.board)
    )


def _move(request: HttpRequest, attempt: Attempt, home: str) -> HttpResponse:
    if "undo" in request.POST:
        earlier = Attempt(attempt.practice, attempt.steps[:-1])
        return _reply(request, PracticeReader(earlier), home, NO_FOCUS)
    try:
        step = read_step(request.POST)
        later = Attempt(attempt.practice, [*attempt.steps, step])
        if len(_address(later, home)) > _LONGEST_MOVES:
            raise Refusal("too_many_moves", "That is more than one try can hold. Start again.")
    except Refusal as refusal:
        return _reply(request, PracticeReader(attempt), home, NO_FOCUS, error=refusal.message)
    reader = PracticeReader(later)
    return _reply(request, reader, home, focus_after(reader, step[-1]), just_moved=True)


def _reply(
    request: HttpRequest,
    reader: PracticeReader,
    home: str,
    focus: Focus,
    error: str = "",
    just_moved: bool = False,
) -> HttpResponse:
    if is_htmx(request):
        return _draw(request, reader, home, focus, error, just_moved)
    if error:
        messages.error(request, error)
    return redirect(f"{_address(reader.attempt, home)}?{focus.query}".rstrip("?"))


def _draw(
    request: HttpRequest,
    reader: PracticeReader,
    home: str,
    focus: Focus,
    error: str = "",
    just_moved: bool = False,
) -> HttpResponse:
    urls = {"home": home, "game_move": _address(reader.attempt, home)}
    context = practice_context(reader, focus, just_moved)
    template = f"games/practice/{'update' if is_htmx(request) else 'table'}.html"
    response = render(request, template, context | {"urls": urls, "error": error, "whole": True})
    response["Cache-Control"] = "private, no-store"
    if error:
        response["X-Refused"] = "1"
    return response


def _address(attempt: Attempt, home: str) -> str:
    steps = [[action_to_json(action) for action in step] for step in attempt.steps]
    return f"{home}{_signer(home).sign_object(steps, compress=True)}/" if steps else home


def _steps_in(moves: str, home: str) -> list[Sequence[Action]]:
    steps = _signer(home).unsign_object(moves) if moves else []
    return [[read_action(action) for action in step] for step in steps]


def _signer(home: str) -> signing.Signer:
    return signing.Signer(salt=f"practice {home}")
