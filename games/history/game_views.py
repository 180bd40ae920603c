"""A game's record, the link that shows it to outsiders, and that link's picture."""

from datetime import timedelta

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.contrib.auth.views import redirect_to_login
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.utils.http import content_disposition_header
from django.views.decorators.http import require_http_methods, require_safe

from accounts.links import site_link
from accounts.rate_limits import Limit, visitor_key
from games.drawing.link_picture import LinkPreview
from games.history import previews
from games.history.downloads import needs_an_account, record_reply
from games.history.replay_views import read_count
from games.history.subject import game_subject, subject_of, table_asked_for
from games.lobby import seating
from games.store.log import position_at
from languages.messages import Message, t
from languages.speaking import speaking
from web.double_submit import safe_to_repeat

_BUSY = Message("Many pictures are being drawn just now.")
DRAWN_FOR_ONE = Limit("pictures", 10, timedelta(minutes=1), _BUSY, per_process=True)
DRAWN_FOR_ALL = Limit("all-pictures", 30, timedelta(minutes=1), _BUSY, per_process=True)


@require_safe
def record(request: HttpRequest, game_id: str) -> HttpResponseBase:
    table = table_asked_for(request, game_id)
    if needs_an_account(table) and not request.user.is_authenticated:
        return redirect_to_login(request.get_full_path())
    reply = record_reply(table, request.user)
    disposition = content_disposition_header(True, f"domination-{game_id}.json")
    reply["Content-Disposition"] = str(disposition)
    return reply


@safe_to_repeat
@login_required
@require_http_methods(["GET", "HEAD", "POST"])
def sharing(request: HttpRequest, game_id: str) -> HttpResponse:
    subject = subject_of(request, game_id)
    if subject.game is None or subject.me is None or subject.me.user is None:
        raise Http404("Only its players can share a game.")
    if request.method == "POST" and not subject.game.audience:
        shared = request.POST.get("shared") == "1"
        table = seating.share(game_id, subject.me.user, shared)
        if (step := request.POST.get("step", "")).isascii() and step.isdigit():
            return redirect(f"{game_subject(request, table).step_link}{step[:12]}&show=link#link")
        if not shared:
            messages.success(request, t("The link no longer works."))
        return redirect("sharing", game_id)
    key = "" if subject.game.is_public else subject.game.share_key
    link = site_link("game", game_id) + (f"?key={key}" if key else "")
    return render(request, "games/history/sharing.html", {"subject": subject, "link": link})


@require_safe
def game_picture(request: HttpRequest, game_id: str) -> HttpResponse:
    """Draws the picture for a link to a game.

    With `seq`, it shows the position after that entry.
    """
    table = table_asked_for(request, game_id)
    language = previews.language_of(table.game, table.players)
    with speaking(language):
        if table.has_started and "seq" in request.GET:
            state = position_at(table.game, min(read_count(request.GET["seq"]), table.game.seq))
            poster = previews.replay_poster(table.names, state, table.game)
        else:
            poster = previews.game_poster(table)
    return _reply(request, poster, language)


@require_safe
def record_picture(request: HttpRequest, record_id: str) -> HttpResponse:
    subject = subject_of(request, record_id=record_id)
    assert subject.upload
    log, language = subject.log, subject.upload.owner.language
    step = min(read_count(request.GET.get("step", "")), log.outline.length)
    state = next((entry.after for entry in log.walk(step, step)), log.start)
    with speaking(language):
        poster = previews.replay_poster(log.names, state, None)
    return _reply(request, poster, language)


def _reply(request: HttpRequest, poster: LinkPreview, language: str) -> HttpResponse:
    def spend() -> None:
        DRAWN_FOR_ONE.spend(visitor_key(request))
        DRAWN_FOR_ALL.spend("")

    # Private, so that no proxy goes on showing a game whose link was revoked.
    headers = {"Cache-Control": "private, max-age=300", "X-Robots-Tag": "noindex"}
    return HttpResponse(previews.cached_png(poster, language, spend), "image/png", headers=headers)
