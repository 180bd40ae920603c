"""Which of a guest's seats an account could not have taken itself."""

from django.db.models import Q, QuerySet

from accounts.models import User
from games.models import Game, LostSeat, Status
from games.selectors._blocks import shunned_ids
from games.selectors._seats import live_seats


def barred_games(guest: User, user: User, most_games: int) -> set[str]:
    games = Game.objects.filter(pk__in=guest.seats.values("game"))
    live = games.filter(status__in=(Status.OPEN, Status.RUNNING))
    barred = _ids(games.filter(players__user=user))
    closed = Q(players__user__in=shunned_ids(user.pk) - {guest.pk}) if user.is_active else Q()
    barred += _ids(live.filter(closed))
    barred += _ids(live.filter(lost_seats__user=user, lost_seats__why=LostSeat.Why.UNSEATED))
    room = max(0, most_games - live_seats(user).count())
    return {*barred, *_ids(live.exclude(pk__in=barred).order_by("created_at"))[room:]}


def _ids(games: QuerySet[Game]) -> list[str]:
    return list(games.values_list("pk", flat=True))
