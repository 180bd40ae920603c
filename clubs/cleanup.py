"""Tidies clubs and tournaments every hour."""

from django.db.models import Q

from clubs import members
from clubs.locking import locked
from clubs.models import Membership, Tournament


def tidy() -> None:
    drop_unconfirmed()
    appoint_organisers()
    # One that was called off makes no more games, and those that it made have their own copy.
    called_off = Tournament.objects.filter(status=Tournament.Status.CANCELLED, due_at=None)
    for pk in list(called_off.exclude(map_data={}).values_list("pk", flat=True)):
        called_off.filter(pk=pk).update(map_data={})  # one lock at a time


def drop_unconfirmed() -> None:
    """Takes out guests whose names have lapsed, and anyone who joined as they were deleted."""
    gone = Q(user__is_guest=True, user__is_named=False) | Q(user__deleted_at__isnull=False)
    for theirs in Membership.objects.filter(gone).select_related("user"):
        members.leave(theirs.club_id, theirs.user)


def appoint_organisers() -> None:
    """Appoints an organiser where a member is back from suspension and no organiser is."""
    active = Membership.objects.filter(user__is_active=True, club__closed_at=None)
    unled = active.exclude(club__in=active.filter(is_organiser=True).values("club"))
    for club_id in set(unled.values_list("club", flat=True)):
        with locked(club_id) as club:
            members.ensure_organiser(club)
