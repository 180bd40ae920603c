"""Parting a person from their seat: their chat stays theirs, and they are told."""

from django.utils import timezone

from accounts.models import User
from games.models import LostSeat, Player
from games.services._tidings import tell_without_seat
from games.store.table import Table


def leave_chat_behind(player: Player) -> None:
    player.messages.update(author=None, former_author=player.user_id)


def record(table: Table, user: User, why: LostSeat.Why, is_mailed: bool = True) -> None:
    LostSeat.objects.update_or_create(
        game=table.game, user=user, defaults={"why": why, "at": timezone.now()}
    )
    table.touch()
    if is_mailed:
        tell_without_seat(table, user)
