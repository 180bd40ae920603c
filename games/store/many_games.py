"""Changing several games at once."""

from collections.abc import Callable, Iterable

from django.db import connection, transaction
from django.db.models import F, QuerySet

from accounts.locks import lock_ahead
from games.models import Game
from games.store.locking import locked
from games.store.table import Table
from games.store.unreadable import unless_damaged


@transaction.atomic
def refresh_pages(games: QuerySet[Game]) -> None:
    """Makes the open pages of these games refresh."""
    Game.objects.filter(pk__in=lock_ahead(games)).update(revision=F("revision") + 1)


def one_by_one(game_ids: Iterable[str]) -> list[str]:
    """The ids, for a loop that locks each game.

    A transaction keeps its locks, so inside one all are taken first, in an order that can't
    deadlock.
    """
    ids = list(game_ids)
    if connection.in_atomic_block:
        lock_ahead(Game.objects.filter(pk__in=ids))
    return ids


def change_each(game_ids: Iterable[str], change: Callable[[Table], object]) -> None:
    """Changes each game under its own lock. A game that can't be read is skipped."""

    def change_one(game_id: str) -> None:
        with locked(game_id) as table:
            change(table)

    for game_id in one_by_one(game_ids):
        unless_damaged(game_id, change_one)
