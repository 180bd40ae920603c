"""Finds the game or uploaded record that a replay or a review is to show."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import reduce
from urllib.parse import urlencode

from django.http import Http404, HttpRequest
from django.shortcuts import get_object_or_404
from django.urls import reverse

from games.history.logs import GameLog, Log, UploadLog
from games.models import Game, Player, UploadedRecord
from games.play.game_names import name_of
from games.store.access import visible_table
from games.store.acting import acting_player
from games.store.table import Table
from games.table.one_device import player_asked_for
from languages.messages import t


@dataclass(frozen=True)
class Subject:
    log: Log
    replay_path: str
    review_path: str
    key: str = ""  # of the game's shared link
    game: Game | None = None
    me: Player | None = None
    names_seat: bool = False  # in its links, as the reader keeps several
    upload: UploadedRecord | None = None

    @property
    def my_seat(self) -> int | None:
        return self.me.seat if self.me else None

    @property
    def title(self) -> str:
        return (self.game and self.game.display_title) or versus(self.log.names)

    @property
    def nickname(self) -> str:
        return name_of(self.game) if self.game and not self.game.title else ""

    @property
    def query(self) -> str:
        named = {"key": self.key, "as": str(self.my_seat) if self.names_seat else ""}
        query = urlencode({name: value for name, value in named.items() if value})
        return f"?{query}" if query else ""

    @property
    def step_link(self) -> str:
        """Gives the link to a position, for the caller to append its step."""
        return f"{self.replay_path}{self.query}{'&' if self.query else '?'}step="

    @property
    def is_open_to_others(self) -> bool:
        """Whether its links work for whoever gets them."""
        return self.game is None or self.game.is_public or bool(self.key)

    @property
    def play_on_path(self) -> str:
        if self.game:
            return reverse("play_on", args=[self.game.pk])
        return reverse("upload_play_on", args=[self.upload and self.upload.pk])

    @property
    def can_be_played_on(self) -> bool:
        return self.game is None or bool(self.game.is_over and self.game.started_at)


def versus(names: Sequence[str]) -> str:
    # Translators: "versus", between players' names. {one} may hold several: "Ada v Bo v Cy".
    return reduce(lambda one, other: t("{one} v {other}", one=one, other=other), names)


def table_asked_for(request: HttpRequest, game_id: str, known_key: str = "") -> Table:
    return visible_table(game_id, request.user.pk, request.GET.get("key", known_key))


def game_subject(request: HttpRequest, table: Table, known_key: str = "") -> Subject:
    game, kept = table.game, table.kept_by(request.user.pk)
    me = player_asked_for(request, table) or acting_player(table, request.user.pk)
    key = request.GET.get("key", known_key)
    # A player's own addresses carry the key too, so that any of them can be passed on.
    if me and game.started_at:
        key = "" if game.is_public else game.share_key
    return Subject(
        log=GameLog(table),
        replay_path=reverse("replay", args=[game.pk]),
        key=key,
        game=game,
        me=me,
        names_seat=len(kept) > 1 and table.has_started,
        review_path=reverse("review", args=[game.pk]),
    )


def subject_of(
    request: HttpRequest, game_id: str = "", record_id: str = "", known_key: str = ""
) -> Subject:
    if game_id:
        table = table_asked_for(request, game_id, known_key)
        if not table.has_started:
            raise Http404("This game hasn't started.")
        return game_subject(request, table, known_key)
    upload = get_object_or_404(UploadedRecord, pk=record_id, is_whole=True)
    return Subject(
        log=UploadLog(upload),
        replay_path=reverse("upload_replay", args=[upload.pk]),
        upload=upload,
        review_path=reverse("upload_review", args=[upload.pk]),
    )
