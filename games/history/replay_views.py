"""The replay and the story of a game or an uploaded record, and playing on from them."""

from datetime import timedelta

from django.conf import settings
from django.contrib import messages
from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe
from django.views.decorators.vary import vary_on_headers

from accounts.guests import user_or_new_guest
from accounts.rate_limits import Limit, visitor_key
from games.bots import LEVELS
from games.engine.cards import RESOURCES
from games.engine.errors import Refusal
from games.history import playing_on, summaries
from games.history.forms import PlayOnForm
from games.history.logs import GameLog
from games.history.replay import frame_at
from games.history.review.pages import chances_of, own_play, reports_in, review_of
from games.history.story import story_of
from games.history.subject import Subject, subject_of

# Working out a story that takes more than one request. Its page asks again every 2 seconds.
_LONG_LOG = summaries.STRETCH
LONG_STORIES = Limit(
    "long-stories", 30, timedelta(minutes=1), "This story is long to work out.", per_process=True
)


@require_safe
@vary_on_headers("X-Fragment")
def replay(request: HttpRequest, game_id: str = "", record_id: str = "") -> HttpResponse:
    subject = subject_of(request, game_id, record_id)
    log = subject.log
    if waiting := _while_indexing(request, subject, "replay"):
        return waiting
    if "seq" in request.GET and isinstance(log, GameLog):
        return redirect(f"{subject.step_link}{log.step_of(read_count(request.GET['seq']))}")
    frame = frame_at(log, min(read_count(request.GET.get("step", "")), log.outline.length))
    context = {
        "subject": subject,
        "frame": frame,
        "link": f"{settings.SITE_URL}{subject.step_link}{frame.step}",
        "levels": LEVELS,
        "resources": RESOURCES,
    }
    page = "_frame" if "X-Fragment" in request.headers else "replay"
    return render(request, f"games/history/{page}.html", context)


@require_safe
def story(request: HttpRequest, game_id: str = "", record_id: str = "") -> HttpResponse:
    subject = subject_of(request, game_id, record_id)
    log = subject.log
    if waiting := _while_indexing(request, subject, "story"):
        return waiting
    if summaries.unread(log) > _LONG_LOG:
        LONG_STORIES.spend(visitor_key(request))
    if summaries.read_on(log):
        context = {"subject": subject, "story": story_of(log), "review": (review := review_of(log))}
        if reports := reports_in(review):
            context["chances"] = chances_of(log, reports, own_play(log, reports))
        return render(request, "games/history/story.html", context)
    return _progress(request, subject, "story", log.outline.length, summaries.unread(log))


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


def _while_indexing(request: HttpRequest, subject: Subject, tab: str) -> HttpResponse | None:
    if not (left := summaries.keep_index(subject.log)) or subject.game is None:
        return None
    if "X-Fragment" in request.headers:  # the open page says that it failed, and keeps its frame
        return HttpResponse(status=503, headers={"Retry-After": "2"})
    return _progress(request, subject, tab, subject.game.seq, left, indexing=True)


def _progress(
    request: HttpRequest, subject: Subject, tab: str, length: int, left: int, indexing: bool = False
) -> HttpResponse:
    context = {"subject": subject, "tab": tab, "length": length, "read": length - left}
    return render(request, "games/history/story_progress.html", {**context, "indexing": indexing})


def read_count(text: str) -> int:
    """Reads a step or entry number from a link. A damaged one gives 0, the start."""
    return int(text.lstrip("0")[:12] or 0) if text.isascii() and text.isdigit() else 0
