"""The replay of a game or an uploaded record, older addresses for it, and playing on from it."""

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import BadRequest
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe
from django.views.decorators.vary import vary_on_headers

from accounts.guests import user_or_new_guest
from games.bots import LEVELS
from games.engine.cards import RESOURCES
from games.engine.errors import Refusal
from games.engine.terms import level_name
from games.history import playing_on
from games.history.dice_check import check_dice
from games.history.forms import PlayOnForm
from games.history.logs import GameLog
from games.history.progress import while_indexing
from games.history.replay import frame_at
from games.history.subject import Subject, game_subject, subject_of, table_asked_for

_ENTRIES_A_LOG_PAGE = 200


@require_safe
@vary_on_headers("X-Fragment")
def replay(request: HttpRequest, game_id: str = "", record_id: str = "") -> HttpResponse:
    subject = subject_of(request, game_id, record_id)
    log, query = subject.log, request.GET
    if waiting := while_indexing(request, subject, "replay"):
        return waiting
    if "seq" in query and isinstance(log, GameLog):
        return redirect(f"{subject.step_link}{log.step_of(read_count(query['seq']))}")
    return _draw(request, subject, read_count(query.get("step", "")), query.get("show", ""))


@require_safe
def log_page(request: HttpRequest, game_id: str) -> HttpResponse:
    """Shows the replay at the first move of a page of the log."""
    try:
        table = table_asked_for(request, game_id)
    except Http404:
        if request.user.is_authenticated:
            raise
        return redirect_to_login(request.get_full_path())
    if not table.has_started:
        raise Http404("This game hasn't started.")
    subject = game_subject(request, table)
    if waiting := while_indexing(request, subject, "replay"):
        return waiting
    page = Paginator(range(table.game.seq), _ENTRIES_A_LOG_PAGE).get_page(request.GET.get("page"))
    assert isinstance(subject.log, GameLog)
    return _draw(request, subject, subject.log.step_of(page.start_index()), "moves")


@require_safe
def dice(request: HttpRequest, game_id: str = "") -> HttpResponse:
    """Explains the dice check. A game that has started has its own in its replay."""
    table = table_asked_for(request, game_id) if game_id else None
    if table is None or not table.has_started:
        return render(request, "games/history/dice.html", {"game": table and table.game})
    subject = game_subject(request, table)
    return while_indexing(request, subject, "replay") or _draw(request, subject, 0, "dice")


def _draw(request: HttpRequest, subject: Subject, step: int, show: str) -> HttpResponse:
    """Draws the page, opened at its part `show`.

    An open page asks for just a frame, with the moves that it has listed named in `X-Fragment`.
    """
    step, listed = min(step, subject.log.outline.length), request.headers.get("X-Fragment")
    context = {
        "subject": subject,
        "frame": frame_at(subject.log, step, listed),
        "link": f"{settings.SITE_URL}{subject.step_link}{step}",
        "show": show,
        "check": check_dice(subject.game) if subject.game and show == "dice" else None,
        "levels": [(level, level_name(level)) for level in LEVELS],
        "resources": RESOURCES,
    }
    return render(request, f"games/history/{'_frame' if listed else 'replay'}.html", context)


@require_POST
def play_on(request: HttpRequest, game_id: str = "", record_id: str = "") -> HttpResponse:
    subject, form = subject_of(request, game_id, record_id), PlayOnForm(request.POST)
    log = subject.log
    if not form.is_valid() or form.cleaned_data["step"] > log.outline.length:
        raise BadRequest("There is no such position, seat or bot.")
    step, seat, level = (form.cleaned_data[name] for name in ("step", "seat", "level"))
    user = user_or_new_guest(request)
    try:
        if subject.game and isinstance(log, GameLog):
            new = playing_on.play_on(user, subject.game, log.seq_of(step), seat, level)
        else:
            assert subject.upload
            new = playing_on.play_on_record(user, subject.upload, step, seat, level)
    except Refusal as refusal:
        messages.error(request, refusal.message)
        return redirect(f"{subject.step_link}{step}")
    return redirect("game", new.game.pk)


def read_count(text: str) -> int:
    """Reads a step or entry number from a link. A damaged one gives 0, the start."""
    return int(text.lstrip("0")[:12] or 0) if text.isascii() and text.isdigit() else 0
