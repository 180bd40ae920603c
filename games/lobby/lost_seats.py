"""Records that a person lost their seat, and finds such losses to show them."""

from collections.abc import Iterable
from datetime import timedelta

from django.utils import timezone

from accounts.models import User
from games.models import Game, LostSeat, Player, Status
from games.play.seat_notices import tell_without_seat
from games.store.access import is_in_audience
from games.store.held_seats import is_link, meant_for
from games.store.raw_sql import has_rows
from games.store.table import Table

_SHOWN_FOR = timedelta(days=3)
_MOST_SHOWN = 3


def leave_chat_behind(player: Player) -> None:
    """Keeps a person's messages under their name when their seat goes."""
    player.messages.update(author=None, former_author=player.user_id)


def record(table: Table, user: User, why: LostSeat.Why, is_mailed: bool = True) -> None:
    LostSeat.objects.update_or_create(
        game=table.game, user=user, defaults={"why": why, "at": timezone.now()}
    )
    table.touch()
    if is_mailed:
        tell_without_seat(table, user)


def came_too_late(game: Game, user_id: int | None, key: str) -> bool:
    """Whether someone with no seat holds an invitation or link to a game that is no longer open."""
    if game.status == Status.OPEN:
        return False
    if game.audience and not is_in_audience(user_id, game.audience):
        return False
    return is_link(game, key) or meant_for(game, user_id).exists()


def lost_seat(game: Game, user_id: int | None) -> LostSeat | None:
    return None if user_id is None else game.lost_seats.filter(user=user_id).first()


def lately_lost(user_id: int) -> Iterable[LostSeat]:
    if not has_rows(LostSeat, user_id):
        return ()
    lately = LostSeat.objects.filter(user=user_id, at__gt=timezone.now() - _SHOWN_FOR)
    return lately.prefetch_related("game__creator").order_by("-at")[:_MOST_SHOWN]
