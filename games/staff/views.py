"""The staff's pages, and the views that their buttons post to."""

import logging
from collections.abc import Callable
from functools import wraps
from typing import Any

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.core.paginator import Paginator
from django.db.models import Q
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from accounts.guests import signed_in_user
from accounts.models import User
from accounts.names import name_contains
from accounts.text_direction import plain
from games.editions.access import edition_or_404
from games.engine.errors import Refusal
from games.lobby.lists import games_by_id
from games.models import Alarm, Edition, Game, Report, StaffAction, Trial, extensions
from games.models.bot_work import Stage
from games.notices.status import channel_statuses
from games.play.game_names import games_called
from games.staff import actions, repair
from games.staff import status as staff_status
from games.staff.actions import clock_mark
from games.staff.activity import activity_by_day
from games.staff.forms import ActionForm, SearchForm
from games.staff.status import MAIL_MODELS
from games.store.seats import games_of, kept_seats

logger = logging.getLogger(__name__)

_View = Callable[..., HttpResponseBase]
_LISTED = 20
_ENTRIES_CHECKED = 1000
_LOG = StaffAction.objects.select_related("staff", "game", "user").order_by("-pk")
_OPEN_REPORTS = Report.objects.filter(closed_at=None).order_by("pk")

_Kind = StaffAction.Kind
_Handler = Callable[[User, dict[str, Any]], None]


def staff_required(view: _View) -> _View:
    @wraps(view)
    def guarded(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        if not request.user.is_staff:
            raise PermissionDenied("This page is for the site's staff.")
        return view(request, *args, **kwargs)

    return never_cache(login_required(guarded))


def game_or_404(game_id: str) -> Game:
    if not game_id.isalnum():
        raise Http404
    return get_object_or_404(Game, pk=game_id)


@never_cache
@require_safe
def monitor(request: HttpRequest) -> JsonResponse:
    """Gives the site's status as JSON. It is open to all, so it holds counts and nothing else."""
    site, channels = staff_status.site_status(), channel_statuses()
    problems = staff_status.all_problems(site, channels)
    figures = {
        "ok": not problems,
        "problems": problems,
        "seconds_since_sweep": site.seconds_since(site.last_sweep),
        "mail_backlog": site.mail_backlog,
        "oldest_mail_seconds": site.seconds_since(site.oldest_mail),
        "overdue_games": site.overdue_games,
        "unreadable_games": site.unreadable_games,
        "channel_backlogs": {each.channel.name: each.backlog for each in channels},
    }
    return JsonResponse(figures, status=503 if problems else 200)


@require_safe
@staff_required
def status(request: HttpRequest) -> HttpResponse:
    search, found = SearchForm(request.GET if "q" in request.GET else None), {}
    if search.is_valid():
        words = plain(search.cleaned_data["q"])
        if Game.objects.filter(pk=words).exists():
            return redirect("staff_game", words)
        like = name_contains(words) | Q(email__icontains=words)
        players = User.objects.filter(like, deleted_at=None, owner=None).order_by("username")[
            :_LISTED
        ]
        editions = Edition.objects.filter(copy__name__icontains=words).select_related(
            "copy", "owner"
        )
        found = {
            "players": players,
            "games": games_called(words, _LISTED),
            "editions": editions.order_by("-pk")[:_LISTED],
        }
    site, channels = staff_status.site_status(), channel_statuses()
    context = {
        "site": site,
        "channels": channels,
        "problems": staff_status.all_problems(site, channels),
        "troubled_games": [
            *staff_status.unreadable_games()[:_LISTED],
            *staff_status.overdue_games()[:_LISTED],
        ],
        "stuck_mail": staff_status.stuck_mail(5),
        "failed_trials": Trial.objects.filter(stage=Stage.FAILED).order_by("-asked_at")[:5],
        "errors": Alarm.objects.filter(is_error=True).order_by("-last_at")[:10],
        "activity": activity_by_day(),
        "version": settings.VERSION,
        "open_reports": _OPEN_REPORTS.count(),
        "search": search,
        "found": found,
        "by_invitation": settings.SIGN_UP == "invitation",
    }
    return render(request, "games/staff/status.html", context)


@require_safe
@staff_required
def reports(request: HttpRequest) -> HttpResponse:
    rows = _OPEN_REPORTS.select_related("reporter", "reported", "game", "message")
    page = Paginator(rows, _LISTED).get_page(request.GET.get("page"))
    shown = [
        (report, [link for links_of in extensions.report_links for link in links_of(report)])
        for report in page
    ]
    return render(request, "games/staff/reports.html", {"page": page, "reports": shown})


@require_safe
@staff_required
def log(request: HttpRequest) -> HttpResponse:
    page = Paginator(_LOG.all(), 50).get_page(request.GET.get("page"))
    return render(request, "games/staff/log.html", {"page": page})


@require_safe
@staff_required
def game(request: HttpRequest, game_id: str) -> HttpResponse:
    subject = game_or_404(game_id)
    chat = subject.messages.exclude(text="").select_related("author__user", "former_author")
    chat = chat.order_by("-pk")
    context = {
        "subject": subject,
        "players": subject.players.select_related("user").order_by("seat", "pk"),
        "differences": _differences(game_id),
        "checked": _ENTRIES_CHECKED,
        "clock": clock_mark(subject),
        "page": Paginator(chat, 50).get_page(request.GET.get("page")),
        "entries": _LOG.filter(game=subject)[:_LISTED],
    }
    return render(request, "games/staff/game.html", context)


@require_safe
@staff_required
def player(request: HttpRequest, user_id: int) -> HttpResponse:
    subject = get_object_or_404(User, pk=user_id)
    context = {
        "subject": subject,
        "games": games_by_id(games_of(kept_seats(subject.pk))[::-1][:_LISTED]),
        "editions": subject.editions.select_related("copy").order_by("-pk"),
        "times_reported": Report.objects.filter(reported=subject).count(),
        "entries": _LOG.filter(user=subject)[:_LISTED],
    }
    return render(request, "games/staff/player.html", context)


@require_http_methods(["GET", "HEAD", "POST"])
@staff_required
def edition(request: HttpRequest, edition_id: int) -> HttpResponse:
    subject = edition_or_404(request, edition_id)
    if request.method != "POST":
        return render(request, "games/staff/edition.html", {"subject": subject})
    handlers: dict[str, _Handler] = {
        _Kind.RENAME_EDITION: lambda by, form: actions.rename_edition(by, subject, form["reason"]),
        _Kind.DELETE_EDITION: lambda by, form: actions.delete_edition(by, subject, form["reason"]),
    }
    _run_action(request, handlers)
    return redirect("staff_player", subject.owner_id)


def _differences(game_id: str) -> list[str]:
    try:
        return repair.differences(game_id, latest=_ENTRIES_CHECKED)
    except Exception as error:  # A broken game is what this page is for.
        logger.exception("game=%s: couldn't be compared with its log", game_id)
        return [f"it can't be read: {error!r}"]


@require_POST
@staff_required
def on_game(request: HttpRequest, game_id: str) -> HttpResponse:
    game = game_or_404(game_id)

    def extend(by: User, form: dict[str, Any]) -> None:
        if form["hours"] is None:
            raise Refusal("no_hours", "Say by how many hours.")
        actions.extend_deadline(by, game_id, form["clock"], form["hours"], form["reason"])

    def remove_message(by: User, form: dict[str, Any]) -> None:
        reported = game.sent_privately.filter(number=form["target"], reports__isnull=False).first()
        message = reported or get_object_or_404(game.messages, pk=form["target"])
        actions.remove_message(by, message, form["reason"])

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
            fault = f"{field.capitalize()}: {errors[0]}"
            raise Refusal("bad_form", fault)
        handlers[kind](signed_in_user(request), form.cleaned_data)
    except Refusal as refusal:
        messages.error(request, str(refusal))
    else:
        messages.success(request, f"{_Kind(kind).label}.")
