"""The staff's pages, and the views that their buttons post to."""

import logging
from collections.abc import Callable
from functools import wraps
from typing import Any

from django.conf import settings
from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.core.paginator import Paginator
from django.db.models import Q
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.models import User
from accounts.name_changes import name_contains
from accounts.text_direction import plain
from games.models import Game, Report, StaffAction, extensions
from games.notices.status import ChannelStatus, channel_statuses
from games.play.game_names import games_called
from games.staff import repair
from games.staff import status as staff_status
from games.staff.actions import clock_mark
from games.staff.forms import SearchForm

logger = logging.getLogger(__name__)

_View = Callable[..., HttpResponseBase]
_LISTED = 20
_ENTRIES_CHECKED = 1000
_LOG = StaffAction.objects.select_related("staff", "game", "user").order_by("-pk")
_OPEN_REPORTS = Report.objects.filter(closed_at=None).order_by("pk")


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
    problems = _problems(site, channels)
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


def _problems(site: staff_status.SiteStatus, channels: list[ChannelStatus]) -> list[str]:
    return site.problems + [problem for each in channels for problem in each.problems]


@require_safe
@staff_required
def status(request: HttpRequest) -> HttpResponse:
    search, found = SearchForm(request.GET if "q" in request.GET else None), {}
    if search.is_valid():
        words = plain(search.cleaned_data["q"])
        if Game.objects.filter(pk=words).exists():
            return redirect("staff_game", words)
        like = name_contains(words) | Q(email__icontains=words)
        players = User.objects.filter(like, deleted_at=None).order_by("username")[:_LISTED]
        found = {"players": players, "games": games_called(words, _LISTED)}
    site, channels = staff_status.site_status(), channel_statuses()
    context = {
        "site": site,
        "channels": channels,
        "problems": _problems(site, channels),
        "troubled_games": [
            *staff_status.unreadable_games()[:_LISTED],
            *staff_status.overdue_games()[:_LISTED],
        ],
        "stuck_mail": staff_status.stuck_mail(5),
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
        "seats": subject.seats.select_related("game").order_by("-pk")[:_LISTED],
        "times_reported": Report.objects.filter(reported=subject).count(),
        "entries": _LOG.filter(user=subject)[:_LISTED],
    }
    return render(request, "games/staff/player.html", context)


def _differences(game_id: str) -> list[str]:
    try:
        return repair.differences(game_id, latest=_ENTRIES_CHECKED)
    except Exception as error:  # A broken game is what this page is for.
        logger.exception("game=%s: couldn't be compared with its log", game_id)
        return [f"it can't be read: {error!r}"]
