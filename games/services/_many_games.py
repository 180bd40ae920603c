"""A change that an account makes to several of its games."""

from collections.abc import Callable, Iterable

from games.services.locking import locked
from games.store._damage import unless_damaged
from games.store.table import Table


def change_each(game_ids: Iterable[str], change: Callable[[Table], object]) -> None:
    """Each under its own lock. A game that can't be read is passed over."""

    def change_one(game_id: str) -> None:
        with locked(game_id) as table:
            change(table)

    for game_id in list(game_ids):
        unless_damaged(game_id, change_one)
