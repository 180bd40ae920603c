"""Says which seat a reader acts for. Someone with companions on their device keeps several."""

from accounts.models import User
from games.engine.errors import Refusal
from games.models import Player
from games.store.table import Table


def acting_player(table: Table, user_id: int | None, seat: int | None = None) -> Player | None:
    """The seat asked for; by default the seat to move if the user keeps it, or else their own.

    None for someone with no seat. Refuses a seat that isn't theirs.
    """
    kept = table.kept_by(user_id)
    if seat is not None:
        if player := next((each for each in kept if each.seat == seat), None):
            return player
        raise Refusal("no_seat", "That seat isn't yours.")
    if table.mover in kept:
        return table.mover
    return table.player_of(user_id) or next(iter(kept), None)


def acting_user(table: Table, user: User, seat: int | None = None) -> User:
    """The user of that seat, to give to whatever acts by user. With no seat, `user` themselves."""
    player = acting_player(table, user.pk, seat)
    if not (player and player.user and player.is_companion):
        return user
    player.user.owner = user  # spares a query
    return player.user
