"""Finds ended games, a page at a time."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any

from django.db.models import Exists, OuterRef, Q, QuerySet

from accounts.models import User
from games.history.paging import Cursor, Page, page_of
from games.models import Game, Player, Result


@dataclass(frozen=True, kw_only=True)
class Search:
    player: User | None = None
    opponent: User | None = None
    bots: tuple[str, ...] = ()  # a bot of one of these levels had a seat
    outcome: str = ""  # the player's
    ending: str = ""
    cause: str = ""
    map_key: str | None = None  # empty for any uploaded map
    seats: int | None = None
    since: datetime | None = None
    until: datetime | None = None
    rolls: int | None = None


def find_games(
    search: Search,
    viewer_id: int | None,
    size: int,
    before: Cursor | None = None,
    after: Cursor | None = None,
) -> Page:
    """Finds a page of the games that match, among public games and the viewer's own.

    A shared link doesn't put a game in any list.
    """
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
        bots = Player.objects.filter(user=None, bot__in=search.bots)
        rows = rows.filter(Exists(bots.filter(game=OuterRef(game))))
    if search.rolls:
        stored = f"{'game__' if search.player else ''}house_rules__rolls"
        # A Classic game's house rules don't name its pace.
        pace = {stored: search.rolls} if search.rolls > 1 else {f"{stored}__isnull": True}
        rows = rows.filter(**pace)
    wanted = {
        "outcome": search.outcome or None,
        "has_bot": True if search.player and search.bots else None,
        "ending": search.ending or None,
        "game__cause" if search.player else "cause": search.cause or None,
        "map_key": search.map_key,
        "seats": search.seats,
        "ended_at__gte": search.since,
        "ended_at__lt": search.until,
    }
    rows = rows.filter(**{name: value for name, value in wanted.items() if value is not None})
    return page_of(rows, ("ended_at", game), size, before, after)
