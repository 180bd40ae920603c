"""Hands a companion's seat to its player's own account, by a link from their owner."""

from django.db.models import F
from django.utils.crypto import salted_hmac

from accounts.models import User
from games.models import Player
from games.store.access import key_matches
from games.store.locking import locked
from games.store.table import Table


def seats_to_give(table: Table, owner_id: int | None) -> list[Player]:
    return [each for each in table.kept_by(owner_id) if _can_be_given(table, each)]


def link_key(player: Player) -> str:
    """It ends with the seat's changing hands, with `cancel_links`, or with the owner's password."""
    assert player.user is not None
    signed = (player.user_id, player.user.credentials_epoch, player.user.keeper.credentials_epoch)
    return salted_hmac("companion-seat", repr(signed), algorithm="sha256").hexdigest()[:24]


def seat_with_key(table: Table, key: str) -> Player | None:
    offered = (each for each in table.players if _can_be_given(table, each))
    return next((each for each in offered if key_matches(key, link_key(each))), None)


def cancel_links(game_id: str, owner: User) -> None:
    with locked(game_id) as table:
        theirs = owner.companions.filter(pk__in=[each.user_id for each in table.players])
        theirs.update(credentials_epoch=F("credentials_epoch") + 1)


def _can_be_given(table: Table, player: Player) -> bool:
    return bool(table.mover) and player.is_companion and player.is_in and not player.leaving
