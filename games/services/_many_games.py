"""Changing several games at once, without deadlock.

A transaction that needs more than one game locks the oldest first. That is also the order in
which a rematch takes its two.
"""

from collections.abc import Callable, Iterable

from django.db import connection, transaction
from django.db.models import F, QuerySet

from games.models import Game
from games.services.locking import locked
from games.store._damage import unless_damaged
from games.store.table import Table


def lock_in_order(games: QuerySet[Game]) -> list[str]:
    """Holds them until the caller's transaction ends, and gives their ids."""
    rows = Game.objects.filter(pk__in=games.values("pk")).order_by("created_at", "pk")
    return list(rows.select_for_update(no_key=True).values_list("pk", flat=True))


@transaction.atomic
def refresh_pages(games: QuerySet[Game]) -> None:
    """Has the open pages of these games draw themselves again."""
    Game.objects.filter(pk__in=lock_in_order(games)).update(revision=F("revision") + 1)


def one_by_one(game_ids: Iterable[str]) -> list[str]:
    """For a loop that locks each. Inside a transaction no lock is let go, so order matters."""
    ids = list(game_ids)
    if connection.in_atomic_block:
        lock_in_order(Game.objects.filter(pk__in=ids))
    return ids


def change_each(game_ids: Iterable[str], change: Callable[[Table], object]) -> None:
    """Each under its own lock. A game that can't be read is passed over."""

    def change_one(game_id: str) -> None:
        with locked(game_id) as table:
            change(table)

    for game_id in one_by_one(game_ids):
        unless_damaged(game_id, change_one)
