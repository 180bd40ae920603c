"""Template tags for the history's pages."""

from collections.abc import Iterable, Sequence
from typing import Any, Protocol

from django import template
from django.conf import settings
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import escape, format_html, format_html_join
from django.utils.safestring import mark_safe

from games.drawing.link_picture import HEIGHT, WIDTH
from games.engine.terms import round_name
from games.history import previews
from games.history.logs import GameLog, Log, Outline
from games.history.replay import Frame, StepLines
from games.history.subject import versus
from games.models import Game, Player, UploadedRecord
from languages.current import ENGLISH, current
from languages.formats import number
from languages.messages import t
from languages.speaking import speaking

register = template.Library()
register.filter("versus", versus)

_TIMELINE_WIDTH = 1000
_CURRENT = mark_safe(' aria-current="step"')

_PREVIEW_TEMPLATE = "site/_preview.html"


@register.simple_tag
def player_link(player: Player, name: str) -> str:
    """Links the name to its profile, if it is a member's."""
    user = player.user
    if user is None or user.is_guest or user.owner_id or user.deleted_at:
        return name
    return format_html('<a href="{}">{}</a>', reverse("profile", args=[user.username]), name)


@register.filter
def battle_ticks(outline: Outline) -> str:
    """Draws an SVG path with a tick for each battle, to lie under the replay's slider."""
    places = {round(step / outline.length * _TIMELINE_WIDTH) for step in outline.battles}
    return "".join(f"M{x} 0v1" for x in sorted(places))


@register.filter
def figure_rows(rows: Iterable[tuple[int, Iterable[float]]]) -> str:
    """Writes a chart's numbers as a table's rows. A template takes ten times as long."""
    setup = escape(round_name(0))
    return mark_safe(
        "".join(
            f'<tr><th scope="row">{f"{round_:d}" if round_ else setup}</th>'
            + "".join(f"<td>{number(value, 1 if value % 1 else 0)}</td>" for value in values)
            + "</tr>"
            for round_, values in rows
        )
    )


@register.simple_tag
def move_links(moves: Iterable[StepLines], link: str, shown: int) -> str:
    """Writes the items of a replay's list of moves. A template takes several times as long."""
    return format_html_join(
        "",
        '<li><a href="{}{}"{}><span class="emblem seat-{}"></span><span>{}</span></a></li>',
        (
            (
                link,
                step,
                _CURRENT if step == shown else "",
                lines[0].seat,
                " ".join(map(str, lines)),
            )
            for step, _, lines in moves
            if lines
        ),
    )


class _Subject(Protocol):
    log: Log
    game: Game | None
    upload: UploadedRecord | None


@register.inclusion_tag(_PREVIEW_TEMPLATE)
def game_preview(request: HttpRequest, game: Game, players: Sequence[Player]) -> dict[str, Any]:
    with speaking(previews.language_of(game, players)):
        picture = _picture("game_picture", game.pk, **_key(request), v=game.revision)
        return _preview_context(request, previews.game_preview(game, players), picture)


@register.inclusion_tag(_PREVIEW_TEMPLATE)
def replay_preview(
    request: HttpRequest, subject: _Subject, frame: Frame | None = None
) -> dict[str, Any]:
    """Writes the preview tags of a replay.

    A link to the start shows the latest position, since an empty board says little.
    """
    log, step = subject.log, frame.step if frame else 0
    if (game := subject.game) and isinstance(log, GameLog):
        with speaking(previews.language_of(game, log.table.players)):
            seq = log.seq_of(step) or game.seq
            picture = _picture("game_picture", game.pk, **_key(request), seq=seq)
            # The log's own names are in the reader's language.
            preview = previews.replay_preview(log.table.names, game.display_title, log.start)
            return _preview_context(request, preview, picture)
    assert subject.upload
    with speaking(subject.upload.owner.language):
        picture = _picture("record_picture", subject.upload.pk, step=step or log.outline.length)
        return _preview_context(request, previews.replay_preview(log.names, "", log.start), picture)


def _picture(view: str, pk: str, **query: Any) -> str:
    """Chat apps keep a picture by its address, so that changes with the game and the language."""
    if current() is not ENGLISH:
        query["in"] = current().code
    return reverse(view, args=[pk], query=query)


def _key(request: HttpRequest) -> dict[str, Any]:
    """Gives the key that the reader came with, which is the only one to pass on."""
    key = request.GET.get("key", "")
    return {"key": key} if key else {}


def _preview_context(
    request: HttpRequest, preview: previews.Preview, picture: str
) -> dict[str, Any]:
    return {
        "preview": preview,
        "link": f"{settings.SITE_URL}{request.get_full_path()}",
        "picture": f"{settings.SITE_URL}{picture}",
        "picture_text": t("The board and its players"),
        "width": WIDTH,
        "height": HEIGHT,
    }
