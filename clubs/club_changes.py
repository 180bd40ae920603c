"""Makes a club, changes its settings, and closes it."""

from django.db import transaction
from django.utils import timezone

from accounts.models import User
from clubs import notices
from clubs.access import clubs_of
from clubs.limits import MAX_CLUBS_A_USER, NEW_CLUBS
from clubs.locking import as_member
from clubs.models import Club, Membership
from clubs.models.club import MAX_ABOUT_LENGTH, MAX_NAME_LENGTH
from clubs.signals import club_closed
from games.engine.errors import Refusal
from games.lobby import arranged
from games.models import Game, Target
from games.models.game import new_link_key
from games.store.refusals import clean_text, spend_or_refuse
from languages.messages import Message


@transaction.atomic
def create(user: User, name: str, about: str = "", is_listed: bool = False) -> Club:
    club = Club(is_listed=is_listed)
    _describe(club, name, about)
    check_room_for(user)
    spend_or_refuse(NEW_CLUBS, user)
    club.save()
    Membership.objects.create(club=club, user=user, is_organiser=True)
    return club


def check_room_for(user: User) -> None:
    # The lock keeps racing requests from passing the limit together.
    User.objects.select_for_update(no_key=True).get(pk=user.pk)
    if not has_room(user):
        raise Refusal(
            "too_many_clubs",
            Message(
                "You are in {count} club, the most at one time. Leave one first.",
                "You are in {count} clubs, the most at one time. Leave one first.",
                count=MAX_CLUBS_A_USER,
            ),
        )


def has_room(user: User) -> bool:
    return clubs_of(user).filter(closed_at=None).count() < MAX_CLUBS_A_USER


def change(club_id: str, user: User, name: str, about: str, is_listed: bool) -> None:
    with as_member(club_id, user, organiser=True, renames=True) as club:
        if is_listed and club.kept_private:
            raise Refusal("kept_private", "Staff have taken this club off the list.")
        old_name, was_listed, club.is_listed = club.name, club.is_listed, is_listed
        _describe(club, name, about)
        club.save()
        if club.name != old_name:
            arranged.relabel(club.audience, club.name)
        if is_listed and not was_listed:
            notices.tell(
                notices.members_of(club, but=user),
                Message("{club} is now open to all", club=club.display_name),
                # Translators: "it" is a club.
                Message(
                    "{name} opened it. Anyone can now see its members and results, and join it.",
                    name=user.display_name,
                ),
                club.get_absolute_url(),
                occasion=f"{club.audience}:listed:{timezone.now():%F}",
            )


def renew_link(club_id: str, user: User) -> None:
    with as_member(club_id, user, organiser=True) as club:
        club.invite_key = new_link_key()
        club.save()


def connect_hook(club_id: str, user: User, hook: Target) -> None:
    """Gives the club a hook from `hooks.proven`, in place of any that it had."""
    with as_member(club_id, user, organiser=True) as club:
        drop_hook(club)
        hook.added_by = user
        hook.details["page"] = f"{club.get_absolute_url()}channel/"
        hook.save()
        club.hook = hook
        club.save()


def disconnect_hook(club_id: str, user: User, seen: str) -> None:
    """Removes the club's hook, if it is still the one that their page showed (`seen`)."""
    with as_member(club_id, user, organiser=True) as club:
        if club.hook_id and seen != str(club.hook_id):
            raise Refusal(
                "stale", "Someone has just connected another channel, so we kept that one."
            )
        drop_hook(club)


def drop_hook(club: Club) -> None:
    Target.objects.filter(pk=club.hook_id or 0).delete()
    club.hook = None


def close(club_id: str, user: User) -> None:
    with as_member(club_id, user, organiser=True) as club:
        close_locked(club, by=user)


def close_locked(club: Club, by: User | None = None) -> None:
    """Closes a locked club, by default for staff. Its members stay, to read its history."""
    club.closed_at, club.is_listed = timezone.now(), False
    club.save()
    club.editions.all().delete()
    club.removals.all().delete()
    arranged.close_tables(Game.objects.filter(group=club.audience))
    club_closed.send(Club, club=club)
    drop_hook(club)
    notices.tell(
        notices.members_of(club, but=by),
        Message("{club} is closed", club=club.display_name),
        [
            Message("{name} closed the club.", name=by.display_name)
            if by
            else Message("Staff closed the club."),
            # Translators: "its" is a closed club's.
            Message("You can still read its results and history."),
        ],
        club.get_absolute_url(),
    )


def _describe(club: Club, name: str, about: str) -> None:
    club.name = " ".join(clean_text(name, Message("A club's name"), MAX_NAME_LENGTH).split())
    club.about = clean_text(about, Message("A description"), MAX_ABOUT_LENGTH).strip()
    if not club.name:
        raise Refusal("no_name", "Give the club a name.")
