"""Joining and leaving a club, and who organises it. An open club always has an organiser."""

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


def join(club_id: str, user: User, key: str = "") -> Club:
    """Joining twice is joining once. `key` is that of the club's link."""
    with locked(club_id) as club:
        if is_member(club, user):
            return club
        check_open(club)
        if not may_join_by(club, key):
            raise Refusal("old_link", "This link no longer works. Ask a member for the new one.")
        if is_kept_out(club, user):
            raise Refusal("kept_out", "You can't join this club.")
        if club.memberships.count() >= MAX_MEMBERS:
            raise Refusal("full", f"This club has {MAX_MEMBERS} members, the most that it can.")
        club_changes.check_room_for(user)
        spend_or_refuse(JOININGS, user)
        Membership.objects.create(club=club, user=user)
        see_to_organiser(club)  # all the others may be suspended
        if not user.is_guest:  # A guest is welcomed when their address is confirmed.
            announce_arrival(club, user)
    return club


def announce_arrival(club: Club, user: User) -> None:
    occasion = f"joined:{user.pk}:{timezone.now():%F}"
    notices.announce(
        club,
        occasion,
        club.display_name,
        f"{user.display_name} has joined.",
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
        put_out(club, theirs, "An organiser")


def put_out(club: Club, theirs: Membership, by: str) -> None:
    Removal.objects.get_or_create(club=club, user=theirs.user)
    take_out(club, theirs)
    notices.tell(
        [theirs.user],
        f"You were removed from {club.display_name}",
        f"{by} removed you from the club, and so from its tournaments and open tables. "
        "Your other games go on.",
        "/clubs/",
    )


def let_back(club_id: str, by: User, user_id: int) -> None:
    with as_member(club_id, by, organiser=True) as club:
        club.removals.filter(user=user_id).delete()


def promote(club_id: str, by: User, user_id: int, *, step_down: bool = False) -> None:
    """With `step_down`, it hands the club on."""
    with as_member(club_id, by, organiser=True) as club:
        theirs = _membership_of(club, user_id)
        if theirs.user.is_guest:
            name = theirs.user.display_name
            raise Refusal("unconfirmed", f"{name} has to confirm their address first.")
        if not theirs.user.is_active:
            raise Refusal("suspended", f"The account of {theirs.user.display_name} is suspended.")
        if not theirs.is_organiser:
            deed = "handed the club on to you" if step_down else "made you an organiser"
            _make_organiser(club, theirs, f"{by.display_name} has {deed}.")
        if step_down and user_id != by.pk:
            club.memberships.filter(user=by).update(is_organiser=False)
            _pass_on(club, by, theirs.user)


def step_down(club_id: str, user: User) -> None:
    with as_member(club_id, user) as club:
        heir = next_in_line(club, after=user)
        if not (heir and heir.is_organiser and heir.user.is_active):
            raise Refusal("last_organiser", "You are the only organiser. Hand the club on instead.")
        club.memberships.filter(user=user).update(is_organiser=False)
        _pass_on(club, user, heir.user)


def suspend(club_id: str, user: User) -> None:
    """They keep their place and their role for when they are let in again."""
    with locked(club_id) as club:
        arranged.shut_out(user, club.audience)
        if heir := see_to_organiser(club, without=user):
            _pass_on(club, user, heir.user)


def take_out(club: Club, theirs: Membership) -> None:
    """Under the club's lock, however they came to go."""
    user = theirs.user
    theirs.delete()
    club.maps.filter(upload__owner=user).delete()
    arranged.shut_out(user, club.audience)
    if heir := see_to_organiser(club):
        _pass_on(club, user, heir.user)
    member_left.send(Club, club=club, user=user)
    if heir is None:
        club.about = ""  # Nobody is left who could read it, or take it down.
        club.save()
        if not club.closed_at:
            club_changes.wind_up(club, "")
        return
    if club.hook and club.hook.added_by_id == user.pk:
        # Or it would go on telling an outsider what the club does.
        club_changes.drop_hook(club)
        notices.tell(
            User.objects.filter(memberships__club=club, memberships__is_organiser=True),
            f"The channel of {club.display_name} is disconnected",
            "Whoever connected it has left the club. You can connect it again.",
            f"{club.get_absolute_url()}channel/",
        )


def see_to_organiser(club: Club, without: User | None = None) -> Membership | None:
    """Under the club's lock. Gives whoever runs it, having appointed them if need be."""
    heir = next_in_line(club, after=without)
    if heir and not (heir.is_organiser or club.closed_at) and heir.user.is_active:
        _make_organiser(club, heir, "It had no organiser who could run it, and you were next.")
    return heir


def next_in_line(club: Club, after: User | None = None) -> Membership | None:
    """An organiser, or else whoever has been there longest; then guests, then the suspended."""
    others = club.memberships.exclude(user=after) if after else club.memberships.all()
    order = ("-user__is_active", "-is_organiser", "user__is_guest", "joined_at", "pk")
    return others.order_by(*order).first()


def _pass_on(club: Club, former: User, heir: User) -> None:
    """The tables that they set up for others, and their tournaments."""
    arranged.change_host(Game.objects.filter(group=club.audience), former, heir)
    club.tournaments.filter(organiser=former, ended_at=None).update(organiser=heir)


def _make_organiser(club: Club, theirs: Membership, why: str) -> None:
    theirs.is_organiser = True
    theirs.save()
    notices.tell(
        [theirs.user],
        f"You now organise {club.display_name}",
        f"{why} You can set up tables and tournaments, and look after its members.",
        club.get_absolute_url(),
        occasion=f"{club.audience}:organiser:{timezone.now():%F}",
    )


def _membership_of(club: Club, user_id: int) -> Membership:
    if (theirs := club.memberships.filter(user=user_id).first()) is None:
        raise Refusal("not_member", "They are no longer in the club.")
    return theirs
