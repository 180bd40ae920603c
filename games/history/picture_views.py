"""The PNG that goes with a link to a game or a replay, for whoever may see that."""

from datetime import timedelta

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from accounts.rate_limits import Limit, visitor_key
from games.drawing.link_picture import Poster
from games.history import previews
from games.history.logs import GameLog
from games.history.replay_views import read_count
from games.history.subject import subject_of, table_asked_for
from games.store.log import position_at

_BUSY = "Many pictures are being drawn just now."
DRAWN_FOR_ONE = Limit("pictures", 10, timedelta(minutes=1), _BUSY, per_process=True)
DRAWN_FOR_ALL = Limit("all-pictures", 30, timedelta(minutes=1), _BUSY, per_process=True)


@require_safe
def game_picture(request: HttpRequest, game_id: str) -> HttpResponse:
    """Draws the picture for a link to a game.

    With `seq`, it shows the position after that entry.
    """
    table = table_asked_for(request, game_id)
    if not (table.has_started and "seq" in request.GET):
        return _reply(request, previews.game_poster(table))
    state = position_at(table.game, min(read_count(request.GET["seq"]), table.game.seq))
    return _reply(request, previews.replay_poster(GameLog(table), state, table.game))


@require_safe
def record_picture(request: HttpRequest, record_id: str) -> HttpResponse:
    log = subject_of(request, record_id=record_id).log
    step = min(read_count(request.GET.get("step", "")), log.outline.length)
    state = next((entry.after for entry in log.walk(step, step)), log.start)
    return _reply(request, previews.replay_poster(log, state, None))


def _reply(request: HttpRequest, poster: Poster) -> HttpResponse:
    def spend() -> None:
        DRAWN_FOR_ONE.spend(visitor_key(request))
        DRAWN_FOR_ALL.spend("")

    # Private, so that no proxy goes on showing a game whose link was revoked.
    headers = {"Cache-Control": "private, max-age=300", "X-Robots-Tag": "noindex"}
    return HttpResponse(previews.cached_png(poster, spend), "image/png", headers=headers)
