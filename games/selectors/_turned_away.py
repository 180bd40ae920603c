"""Who has reason to expect a seat in a game, and finds none."""

from datetime import timedelta

from django.db.models import QuerySet
from django.utils import timezone

from games.models import Game, LostSeat, Status
from games.selectors._audiences import is_in_audience
from games.selectors._invitations import is_link, meant_for

_SHOWN_FOR = timedelta(days=3)
_MOST_SHOWN = 3


def came_too_late(game: Game, user_id: int | None, key: str) -> bool:
    """For someone with no seat: they hold an invitation or its link, and it is no longer open."""
    if game.status == Status.OPEN:
        return False
    if game.audience and not is_in_audience(user_id, game.audience):
        return False
    return is_link(game, key) or meant_for(game, user_id).exists()


def lost_seat(game: Game, user_id: int | None) -> LostSeat | None:
    return None if user_id is None else game.lost_seats.filter(user=user_id).first()


def lately_lost(user_id: int) -> QuerySet[LostSeat]:
    lately = LostSeat.objects.filter(user=user_id, at__gt=timezone.now() - _SHOWN_FOR)
    return lately.select_related("game__creator").order_by("-at")[:_MOST_SHOWN]
