"""Every change to a club holds its row, and checks there who is asking."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction

from accounts.models import User
from clubs.models import Club
from clubs.selectors._access import membership
from games.engine.errors import Refusal


@contextmanager
def locked(club_id: str) -> Iterator[Club]:
    with transaction.atomic():
        yield Club.objects.select_for_update(no_key=True).get(pk=club_id)


@contextmanager
def as_member(club_id: str, user: User, *, organiser: bool = False) -> Iterator[Club]:
    with locked(club_id) as club:
        if (theirs := membership(club, user)) is None:
            raise Refusal("not_member", "You aren't in this club.")
        if organiser and not theirs.is_organiser:
            raise Refusal("not_organiser", "Only the club's organisers can do that.")
        check_open(club)
        yield club


def check_open(club: Club) -> None:
    if club.closed_at:
        raise Refusal("closed", "This club is closed.")
