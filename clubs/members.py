"""Adds, removes and promotes a club's members. An open club always has an organiser."""

from django.utils import timezone

from accounts.models import User
from clubs import club_changes, notices
from clubs.access import is_kept_out, is_member, may_join_by
from clubs.limits import JOININGS, MAX_MEMBERS
from clubs.locking import as_member, check_open, locked
from clubs.models import Club, Membership, Removal
from clubs.signals import member_left
from games.engine.errors import Refusal
from games.lobby import arranged
from games.models import Game
from games.store.refusals import spend_or_refuse
from languages.messages import Message

_REMOVED = Message(
    "An organiser removed you from the club, from its tournaments, and from its games that "
    "haven’t started."
)
_REMOVED_BY_STAFF = Message(
    "Staff removed you from the club, from its tournaments, and from its games that haven’t "
    "started."
)


def join(club_id: str, user: User, key: str = "") -> Club:
    """Adds the user to the club, unless they are in it. `key` is that of the club's link."""
    with locked(club_id) as club:
        if is_member(club, user):
            return club
        check_open(club)
        if not may_join_by(club, key):
            raise Refusal("old_link", "This link no longer works. Ask a member for the new one.")
        if is_kept_out(club, user):
            raise Refusal("kept_out", "You can't join this club.")
        if club.memberships.count() >= MAX_MEMBERS:
            raise Refusal(
                "full",
                Message(
                    "This club has {count} member, so it is full.",
                    "This club has {count} members, so it is full.",
                    count=MAX_MEMBERS,
                ),
            )
        club_changes.check_room_for(user)
        spend_or_refuse(JOININGS, user)
        Membership.objects.create(club=club, user=user)
        ensure_organiser(club)  # all the others may be suspended
        if not user.is_guest:  # A guest is welcomed when their address is confirmed.
            announce_arrival(club, user)
    return club


def announce_arrival(club: Club, user: User) -> None:
    occasion = f"joined:{user.pk}:{timezone.now():%F}"
    notices.announce(
        club,
        occasion,
        club.display_name,
        Message("{name} has joined.", context="a club", name=user.display_name),
        club.get_absolute_url(),
    )


def leave(club_id: str, user: User) -> None:
    with locked(club_id) as club:
        if theirs := club.memberships.filter(user=user).first():
            take_out(club, theirs)


def remove(club_id: str, by: User, user_id: int) -> None:
    with as_member(club_id, by, organiser=True) as club:
        theirs = _membership_of(club, user_id)
        if theirs.is_organiser:
            raise Refusal("organiser", "An organiser can't be removed. They can step down.")
        put_out(club, theirs)


def put_out(club: Club, theirs: Membership, *, by_staff: bool = False) -> None:
    Removal.objects.get_or_create(club=club, user=theirs.user)
    take_out(club, theirs)
    notices.tell(
        [theirs.user],
        Message("You were removed from {club}", club=club.display_name),
        [_REMOVED_BY_STAFF if by_staff else _REMOVED, Message("Your other games go on.")],
        "/clubs/",
    )


def let_back(club_id: str, by: User, user_id: int) -> None:
    with as_member(club_id, by, organiser=True) as club:
        club.removals.filter(user=user_id).delete()


def promote(club_id: str, by: User, user_id: int, *, step_down: bool = False) -> None:
    """Makes a member an organiser. With `step_down`, `by` stops being one."""
    with as_member(club_id, by, organiser=True) as club:
        theirs = _membership_of(club, user_id)
        name = theirs.user.display_name
        if theirs.user.is_guest:
            raise Refusal(
                "unconfirmed", "{name} has to confirm their email address first.", name=name
            )
        if not theirs.user.is_active:
            raise Refusal("suspended", "The account of {name} is suspended.", name=name)
        if not theirs.is_organiser:
            why = (
                Message("{name} has handed the club over to you.", name=by.display_name)
                if step_down
                else Message("{name} has made you an organiser.", name=by.display_name)
            )
            _make_organiser(club, theirs, why)
        if step_down and user_id != by.pk:
            club.memberships.filter(user=by).update(is_organiser=False)
            _transfer_hosting(club, by, theirs.user)


def step_down(club_id: str, user: User) -> None:
    with as_member(club_id, user) as club:
        successor = next_in_line(club, after=user)
        if not (successor and successor.is_organiser and successor.user.is_active):
            raise Refusal(
                "last_organiser", "You are the only organiser. Hand the club over instead."
            )
        club.memberships.filter(user=user).update(is_organiser=False)
        _transfer_hosting(club, user, successor.user)


def suspend(club_id: str, user: User) -> None:
    """Takes a suspended user from the club's tables. They keep their place and their role."""
    with locked(club_id) as club:
        arranged.shut_out(user, club.audience)
        if successor := ensure_organiser(club, without=user):
            _transfer_hosting(club, user, successor.user)


def take_out(club: Club, theirs: Membership) -> None:
    """Takes a member out of a locked club, however they came to go."""
    user = theirs.user
    theirs.delete()
    club.editions.filter(edition__owner=user).delete()
    arranged.shut_out(user, club.audience)
    if successor := ensure_organiser(club):
        _transfer_hosting(club, user, successor.user)
    member_left.send(Club, club=club, user=user)
    if successor is None:
        club.about = ""  # Nobody is left who could read it, or take it down.
        club.save()
        if not club.closed_at:
            club_changes.close_locked(club)
        return
    if club.hook and club.hook.added_by_id == user.pk:
        # Or it would go on telling an outsider what the club does.
        club_changes.drop_hook(club)
        notices.tell(
            User.objects.filter(memberships__club=club, memberships__is_organiser=True),
            Message("The channel of {club} is disconnected", club=club.display_name),
            # Translators: "it" is the club's channel in a chat app.
            Message("Whoever connected it has left the club. You can connect it again."),
            f"{club.get_absolute_url()}channel/",
        )


def ensure_organiser(club: Club, without: User | None = None) -> Membership | None:
    """Returns who runs a locked club, having appointed them if need be."""
    successor = next_in_line(club, after=without)
    if successor and not (successor.is_organiser or club.closed_at) and successor.user.is_active:
        # Translators: "it" is a club.
        why = Message("It had no organiser who could run it, and you were next.")
        _make_organiser(club, successor, why)
    return successor


def next_in_line(club: Club, after: User | None = None) -> Membership | None:
    """Returns an organiser, or else the longest-standing member.

    Guests and the suspended come last.
    """
    others = club.memberships.exclude(user=after) if after else club.memberships.all()
    order = ("-user__is_active", "-is_organiser", "user__is_guest", "joined_at", "pk")
    return others.order_by(*order).first()


def _transfer_hosting(club: Club, former: User, successor: User) -> None:
    """Gives `successor` the tournaments of `former`, and the tables that they set up."""
    arranged.change_host(Game.objects.filter(group=club.audience), former, successor)
    club.tournaments.filter(organiser=former, ended_at=None).update(organiser=successor)


def _make_organiser(club: Club, theirs: Membership, why: Message) -> None:
    theirs.is_organiser = True
    theirs.save()
    notices.tell(
        [theirs.user],
        Message("You now organise {club}", club=club.display_name),
        # Translators: "its" is a club's.
        [why, Message("You can set up games and tournaments, and look after its members.")],
        club.get_absolute_url(),
        occasion=f"{club.audience}:organiser:{timezone.now():%F}",
    )


def _membership_of(club: Club, user_id: int) -> Membership:
    if (theirs := club.memberships.filter(user=user_id).first()) is None:
        raise Refusal("not_member", "They are no longer in the club.")
    return theirs
