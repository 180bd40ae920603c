"""Says who may see a club, and who may run it."""

from collections.abc import Iterable

from django.contrib.auth.models import AnonymousUser
from django.db.models import Q, QuerySet
from django.utils.crypto import constant_time_compare

from accounts.models import User
from clubs.models import Club, Membership, SharedEdition
from games.models import Block
from games.store.raw_sql import fetch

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
    """Finds the listed clubs and the reader's own. To the reader, no other exists."""
    return Club.objects.filter(Q(is_listed=True, closed_at=None) | Q(pk__in=clubs_of(reader)))


def is_link(club: Club, key: str) -> bool:
    return key.isascii() and constant_time_compare(key, club.invite_key)


def may_join_by(club: Club, key: str) -> bool:
    return not club.closed_at and (club.is_listed or is_link(club, key))


def is_kept_out(club: Club, reader: Reader) -> bool:
    """Says whether they were removed, or an organiser has blocked them."""
    if not isinstance(reader, User):
        return False
    organisers = club.memberships.filter(is_organiser=True).values("user")
    blocks = Block.objects.filter(blocker__in=organisers, blocked=reader)
    return club.removals.filter(user=reader).exists() or blocks.exists()


def club_ids_of(user_id: int) -> list[str]:
    """Many pages ask this, and the ORM would take three times as long."""
    rows = fetch("SELECT club_id FROM clubs_membership WHERE user_id = %s", [user_id])
    return [club_id for (club_id,) in rows]


def audiences_of(user_id: int) -> list[str]:
    return [Club(pk=each).audience for each in club_ids_of(user_id)]


def maps_shared_with(user_id: int) -> Iterable[int]:
    shared = SharedEdition.objects.filter(club__memberships__user=user_id)
    return shared.values_list("edition", flat=True)
