"""Queries on seats: those that a user still plays, and those that are being handed over."""

from django.db.models import QuerySet

from accounts.models import User
from games.models import Player, Status


def live_seats(user: User) -> QuerySet[Player]:
    return all_live_seats().filter(user=user)


def all_live_seats() -> QuerySet[Player]:
    """The seats in open or running games whose player hasn't gone out."""
    unplaced = Player.objects.filter(place=None)  # by an index that skips finished games
    return unplaced.filter(game__status__in=(Status.OPEN, Status.RUNNING), out_order=None)
