"""Updates a user's clubs when their account changes."""

from typing import Any

from django.db.models import F

from accounts.models import User
from clubs import club_changes, members, notices
from clubs.access import clubs_of, is_kept_out, is_member
from clubs.locking import locked
from clubs.models import Club, Membership, Removal, SharedEdition
from games.lobby import arranged
from languages.messages import Message


def suspend(user: User, **_: object) -> None:
    for club_id in _club_ids(user):
        members.suspend(club_id, user)


def forget(user: User, **_: object) -> None:
    for club_id in _club_ids(user):
        members.leave(club_id, user)
    Removal.objects.filter(user=user).delete()


def welcome(user: User, **_: object) -> None:
    """Greets a guest who has confirmed their address, with a link back to each club."""
    for club in clubs_of(user).filter(closed_at=None):
        _greet(club, user)


def take_over(guest: User, user: User, **_: object) -> None:
    """Gives `user` the guest's place in each club that they could have joined."""
    for club_id in _club_ids(guest):
        with locked(club_id) as club:
            if (theirs := club.memberships.filter(user=guest).first()) is None:
                continue
            barred = club.closed_at or is_kept_out(club, user) or not club_changes.has_room(user)
            if not (barred or is_member(club, user)):
                Membership.objects.create(
                    club=club,
                    user=user,
                    is_organiser=theirs.is_organiser,
                    joined_at=theirs.joined_at,
                )
                _greet(club, user)
            members.take_out(club, theirs)
            if not is_member(club, user):  # who has been given the guest's seats and maps
                arranged.shut_out(user, club.audience)
                club.editions.filter(edition__owner=user).delete()
    settled = Removal.objects.filter(user=user).values("club")
    removals = Removal.objects.filter(user=guest)
    removals.exclude(club__in=settled).exclude(club__in=clubs_of(user)).update(user=user)
    removals.delete()


def export(user: User) -> dict[str, Any]:
    memberships = user.memberships.order_by("pk")
    shared = SharedEdition.objects.filter(edition__owner=user).order_by("pk")
    return {
        "clubs": list(memberships.values("club", "club__name", "is_organiser", "joined_at")),
        "removed_from_clubs": list(Removal.objects.filter(user=user).values("club", "at")),
        "maps_shared_with_clubs": list(
            shared.values("club", upload__copy__name=F("edition__copy__name"))  # a released key
        ),
    }


def _greet(club: Club, user: User) -> None:
    members.announce_arrival(club, user)
    notices.tell(
        [user],
        Message("You are in {club}", club=club.display_name),
        # Translators: "its" is a club's.
        Message("Its games, tournaments and results are on its page."),
        club.get_absolute_url(),
    )


def _club_ids(user: User) -> list[str]:
    return list(clubs_of(user).order_by("pk").values_list("pk", flat=True))
