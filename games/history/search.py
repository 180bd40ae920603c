"""Finding ended games."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from django.db.models import Exists, OuterRef, Q, QuerySet

from accounts.models import User
from games.engine.board import Board
from games.engine.state import Holding
from games.history.paging import Cursor, Page, page_of
from games.models import Game, Player, Result
from games.selectors.thumbnails import holdings_at_a_glance
from games.store.boards import board_of
from games.store.table import Table

_GAME_FIELDS = ("title", "status", "ended_at", "is_public", "map", "map_key", "rated")
_NAME_FIELDS = ("user__username", "user__is_guest", "user__deleted_at")


@dataclass(frozen=True, kw_only=True)
class Search:
    player: User | None = None
    opponent: User | None = None
    bots: tuple[str, ...] = ()  # a bot of one of these levels had a seat
    outcome: str = ""  # the player's
    ending: str = ""
    map_key: str | None = None  # empty for any uploaded map
    seats: int | None = None
    since: datetime | None = None
    until: datetime | None = None


@dataclass
class PastGame:
    game: Game
    players: list[Player]
    names: list[str]
    holdings: Mapping[str, Holding]  # only the holder and the castle

    @property
    def board(self) -> Board:
        return board_of(self.game.map_id)

    @property
    def by_place(self) -> list[tuple[Player, str]]:
        return sorted(zip(self.players, self.names, strict=True), key=lambda p: p[0].place or 0)


def find_games(
    search: Search,
    viewer_id: int | None,
    size: int,
    before: Cursor | None = None,
    after: Cursor | None = None,
) -> Page:
    """Only public games and the viewer's own. A shared link doesn't put a game in any list."""
    rows: QuerySet[Any]
    if search.player:
        rows, game = Result.objects.filter(user=search.player), "game_id"
    else:
        rows, game = Game.objects.filter(started_at__isnull=False, ended_at__isnull=False), "id"

    def played_by(user_id: int) -> Exists:
        return Exists(Result.objects.filter(game=OuterRef(game), user=user_id))

    if viewer_id is None:
        rows = rows.filter(is_public=True)
    elif viewer_id not in [user.pk for user in (search.player, search.opponent) if user]:
        rows = rows.filter(Q(is_public=True) | played_by(viewer_id))
    if search.opponent:
        rows = rows.filter(played_by(search.opponent.pk))
    if search.bots:
        rows = rows.filter(Exists(Player.objects.filter(game=OuterRef(game), bot__in=search.bots)))
    wanted = {
        "outcome": search.outcome or None,
        "ending": search.ending or None,
        "map_key": search.map_key,
        "seats": search.seats,
        "ended_at__gte": search.since,
        "ended_at__lt": search.until,
    }
    rows = rows.filter(**{name: value for name, value in wanted.items() if value is not None})
    return page_of(rows, ("ended_at", game), size, before, after)


def past_games(game_ids: list[str], pictures: bool = True) -> list[PastGame]:
    """In the order given, in three queries however many they are."""
    games = Game.objects.only(*_GAME_FIELDS, "seats", "round", "winner", "ending").in_bulk(game_ids)
    seated = defaultdict(list)
    players = Player.objects.filter(game__in=game_ids).select_related("user").order_by("seat")
    for player in players.only("game", "seat", "bot", "place", *_NAME_FIELDS):
        seated[player.game_id].append(player)
    holdings = holdings_at_a_glance(game_ids) if pictures else {}
    return [
        PastGame(
            games[pk], seated[pk], Table(games[pk], seated[pk], None).names, holdings.get(pk, {})
        )
        for pk in game_ids
    ]
