"""OpenGraph tags, for the head of a page that the reader has been let into."""

from collections.abc import Sequence
from typing import Any, Protocol

from django import template
from django.conf import settings
from django.http import HttpRequest
from django.urls import reverse

from games.drawing._poster import HEIGHT, WIDTH
from games.history import _previews
from games.history.logs import GameLog, Log
from games.history.replay import Frame
from games.models import Game, Player, UploadedRecord

register = template.Library()

_TAGS = "site/_preview.html"


class _Subject(Protocol):
    log: Log
    title: str
    game: Game | None
    upload: UploadedRecord | None


@register.inclusion_tag(_TAGS)
def game_preview(request: HttpRequest, game: Game, players: Sequence[Player]) -> dict[str, Any]:
    # Chat apps keep a picture by its address, so that changes with the game.
    query = {**_key(request), "v": game.revision}
    picture = reverse("game_picture", args=[game.pk], query=query)
    return _tags(request, _previews.game_preview(game, players), picture)


@register.inclusion_tag(_TAGS)
def replay_preview(
    request: HttpRequest, subject: _Subject, frame: Frame | None = None
) -> dict[str, Any]:
    """A link to the start shows the latest position, since an empty board says little."""
    log, step = subject.log, frame.step if frame else 0
    if (game := subject.game) and isinstance(log, GameLog):
        query = {**_key(request), "seq": log.seq_of(step) or game.seq}
        picture = reverse("game_picture", args=[game.pk], query=query)
    else:
        assert subject.upload
        query = {"step": step or log.outline.length}
        picture = reverse("record_picture", args=[subject.upload.pk], query=query)
    preview = _previews.replay_preview(log.names, subject.title, log.start)
    return _tags(request, preview, picture)


def _key(request: HttpRequest) -> dict[str, Any]:
    """Only the key that the reader came with is passed on."""
    key = request.GET.get("key", "")
    return {"key": key} if key else {}


def _tags(request: HttpRequest, preview: _previews.Preview, picture: str) -> dict[str, Any]:
    return {
        "preview": preview,
        "link": f"{settings.SITE_URL}{request.get_full_path()}",
        "picture": f"{settings.SITE_URL}{picture}",
        "width": WIDTH,
        "height": HEIGHT,
    }
