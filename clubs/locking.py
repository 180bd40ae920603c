"""Locks a club or a tournament for a change."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from django.db import transaction
from django.db.models import QuerySet, Value
from django.db.models.functions import Concat

from accounts.locks import Rows, lock_ahead
from accounts.models import User
from clubs.access import membership
from clubs.models import Club, Tournament
from clubs.models.club import AUDIENCE_PREFIX
from games.engine.errors import Refusal
from games.models import Game, Status, Target


@contextmanager
def locked(club_id: str, *, renames: bool = False) -> Iterator[Club]:
    """Locks the club, its open tables and live tournaments, and with `renames` all its games."""
    with transaction.atomic():
        club = Club.objects.select_for_update(no_key=True).get(pk=club_id)
        labelled = [Game.objects.filter(group=club.audience)] if renames else []
        lock_ahead(*_under_way_in(Club.objects.filter(pk=club_id)), *labelled)
        yield club


def rows_of(user_ids: Sequence[int]) -> list[Rows]:
    clubs = Club.objects.filter(memberships__user__in=user_ids)
    entered = Tournament.objects.filter(entries__user__in=user_ids, ended_at=None)
    return [
        clubs,
        entered,
        Target.objects.filter(pk__in=clubs.values("hook")),
        *_under_way_in(clubs),
    ]


def _under_way_in(clubs: QuerySet[Club]) -> list[Rows]:
    audiences = clubs.values(key=Concat(Value(AUDIENCE_PREFIX), "pk"))
    return [
        Game.objects.filter(group__in=audiences, status=Status.OPEN),
        Tournament.objects.filter(club__in=clubs, ended_at=None),
    ]


@contextmanager
def as_member(
    club_id: str, user: User, *, organiser: bool = False, renames: bool = False
) -> Iterator[Club]:
    with locked(club_id, renames=renames) as club:
        if (theirs := membership(club, user)) is None:
            raise Refusal("not_member", "You aren't in this club.")
        if organiser and not theirs.is_organiser:
            raise Refusal("not_organiser", "Only the club's organisers can do that.")
        check_open(club)
        yield club


def check_open(club: Club) -> None:
    if club.closed_at:
        raise Refusal("closed", "This club is closed.")


@contextmanager
def locked_tournament(tournament_id: str) -> Iterator[Tournament]:
    with transaction.atomic():
        yield Tournament.objects.select_for_update(no_key=True).get(pk=tournament_id)
