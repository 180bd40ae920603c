"""Who may see a club, and who may run it."""

from django.contrib.auth.models import AnonymousUser
from django.db.models import Q, QuerySet

from accounts.models import User
from clubs.models import Club, Membership

Reader = User | AnonymousUser


def membership(club: Club, reader: Reader) -> Membership | None:
    if not isinstance(reader, User):
        return None
    return Membership.objects.filter(club=club, user=reader).first()


def is_member(club: Club, reader: Reader) -> bool:
    return membership(club, reader) is not None


def is_organiser(club: Club, reader: Reader) -> bool:
    found = membership(club, reader)
    return found is not None and found.is_organiser


def clubs_of(reader: Reader) -> QuerySet[Club]:
    if not isinstance(reader, User):
        return Club.objects.none()
    return Club.objects.filter(memberships__user=reader)


def visible_clubs(reader: Reader) -> QuerySet[Club]:
    """To anyone else, a club doesn't exist."""
    return Club.objects.filter(Q(is_listed=True, closed_at=None) | Q(pk__in=clubs_of(reader)))
