"""What the staff pages post: each button's action on a game, player, report or mail."""

from collections.abc import Callable
from typing import Any

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_POST

from accounts.guests import signed_in_user
from accounts.models import User
from games.engine.errors import Refusal
from games.models import Report, StaffAction
from games.staff import actions
from games.staff.forms import ActionForm
from games.staff.status import MAIL_MODELS
from games.staff.views import game_or_404, staff_required

_Kind = StaffAction.Kind
_Handler = Callable[[User, dict[str, Any]], None]


@require_POST
@staff_required
def on_game(request: HttpRequest, game_id: str) -> HttpResponse:
    game = game_or_404(game_id)

    def extend(by: User, form: dict[str, Any]) -> None:
        if form["hours"] is None:
            raise Refusal("no_hours", "Say by how many hours.")
        actions.extend_deadline(by, game_id, form["clock"], form["hours"], form["reason"])

    def remove_message(by: User, form: dict[str, Any]) -> None:
        actions.remove_message(
            by, get_object_or_404(game.messages, pk=form["target"]), form["reason"]
        )

    handlers: dict[str, _Handler] = {
        _Kind.EXTEND_DEADLINE: extend,
        _Kind.REMOVE_MESSAGE: remove_message,
        _Kind.REBUILD_GAME: lambda by, form: actions.rebuild_game(by, game_id, form["reason"]),
        _Kind.ABANDON_GAME: lambda by, form: actions.abandon_game(by, game_id, form["reason"]),
        _Kind.REMOVE_TITLE: lambda by, form: actions.remove_title(by, game_id, form["reason"]),
    }
    _run_action(request, handlers)
    return redirect("staff_game", game_id)


@require_POST
@staff_required
def on_player(request: HttpRequest, user_id: int) -> HttpResponse:
    user = get_object_or_404(User, pk=user_id)
    handlers: dict[str, _Handler] = {
        _Kind.SUSPEND: lambda by, form: actions.suspend(by, user, form["reason"]),
        _Kind.REINSTATE: lambda by, form: actions.reinstate(by, user, form["reason"]),
        _Kind.REMOVE_NAME: lambda by, form: actions.remove_name(by, user, form["reason"]),
    }
    _run_action(request, handlers)
    return redirect("staff_player", user_id)


@require_POST
@staff_required
def on_report(request: HttpRequest, report_id: int) -> HttpResponse:
    report = get_object_or_404(Report, pk=report_id)
    _run_action(
        request,
        {_Kind.CLOSE_REPORT: lambda by, form: actions.close_report(by, report, form["reason"])},
    )
    return redirect("staff_reports")


@require_POST
@staff_required
def drop_mail(request: HttpRequest, kind: str, mail_id: int) -> HttpResponse:
    if kind not in MAIL_MODELS:
        raise Http404
    waiting = MAIL_MODELS[kind]._default_manager.filter(pk=mail_id, due_at__isnull=False)
    if mail := waiting.first():
        actions.drop_mail(signed_in_user(request), mail)
    messages.success(request, "That mail is no longer waiting.")
    return redirect("staff_status")


@require_POST
@staff_required
def sign_up_link(request: HttpRequest) -> HttpResponse:
    link = actions.make_sign_up_link(signed_in_user(request))
    messages.success(request, f"For two weeks, anyone with this link can sign up: {link}")
    return redirect("staff_status")


def _run_action(request: HttpRequest, handlers: dict[str, _Handler]) -> None:
    form, kind = ActionForm(request.POST), request.POST.get("do", "")
    try:
        if kind not in handlers:
            raise Refusal("no_such_action", "That can't be done here.")
        if not form.is_valid():
            field, errors = next(iter(form.errors.items()))
            raise Refusal("bad_form", f"{field.capitalize()}: {errors[0]}")
        handlers[kind](signed_in_user(request), form.cleaned_data)
    except Refusal as refusal:
        messages.error(request, str(refusal))
    else:
        messages.success(request, f"{_Kind(kind).label}.")
