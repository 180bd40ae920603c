"""Whom a game's free seats are held for, and whose link a key is."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from datetime import datetime

from allauth.account.models import EmailAddress
from django.db.models import Count, Exists, F, OuterRef, Q, QuerySet, Subquery
from django.db.models.functions import Coalesce
from django.utils import timezone
from django.utils.crypto import constant_time_compare

from accounts.models import User
from games.models import Game, Invitation, Player, Status
from games.models.limits import OPEN_FOR
from games.store.table import Table


def by_key(game: Game, key: str) -> Invitation | None:
    """The invitation by address whose mail held this key."""
    if not (key.isascii() and key.isalnum()) or key == game.invite_key:
        return None
    return game.invitations.filter(key=key).first()


def is_link(game: Game, key: str) -> bool:
    """Whether the key is that of the game's own link, or of one that was mailed."""
    return (key.isascii() and constant_time_compare(key, game.invite_key)) or bool(
        by_key(game, key)
    )


def meant_for(game: Game, user_id: int | None, key: str = "") -> QuerySet[Invitation]:
    """The game's invitations for this user.

    A mailed link may be opened under any account, so its key counts as well as the user.
    """
    mailed = by_key(game, key)
    theirs = Q(pk__in=[mailed.pk] if mailed else [])
    if user_id is not None:
        theirs = (theirs | addressed_to(user_id)) & _name_first(user_id)
    return game.invitations.filter(theirs)


def to_answer(user_id: int) -> Q:
    return addressed_to(user_id) & _name_first(user_id)


def addressed_to(user_id: int) -> Q:
    """Matches the invitations to one of the user's confirmed addresses.

    They may have signed up since their address was invited.
    """
    confirmed = EmailAddress.objects.filter(user=user_id, verified=True).values("email")
    return Q(invitee=user_id) | Q(address__in=confirmed)


def unanswered(table: Table) -> list[Invitation]:
    """The invitations that are unanswered or declined.

    One by address stays after its owner has taken a seat, or the table would learn who that is.
    """
    asked = table.game.invitations.select_related("invitee", "inviter").order_by("pk")
    return [each for each in asked if each.address or not table.player_of(each.invitee_id)]


def promised_until(invitation: Invitation) -> datetime | None:
    """Until when a seat is sure to wait for the invitee. None if more are invited than can sit."""
    game, until = invitation.game, invitation.held_until
    if not (invitation.holds_a_seat and until and until < game.created_at + OPEN_FOR):
        return None
    return until if holds_in([game])[game.pk] <= game.seats - game.players.count() else None


def held_against(table: Table, user_id: int | None, key: str = "") -> datetime | None:
    """Until when every free seat is held for others than this user. None if they may sit."""
    free = table.game.seats - len(table.players)
    holds = _holds().filter(game=table.game).order_by("-held_until")
    ends = list(holds.values_list("held_until", flat=True)[:free])
    if not 0 < free == len(ends) or (meant_for(table.game, user_id, key) & holds).exists():
        return None
    return ends[-1]


def with_a_seat_for(games: QuerySet[Game], user_id: int | None) -> QuerySet[Game]:
    """The games, except those that `held_against` would keep the user out of."""
    seated, held = Player.objects.filter(game=OuterRef("pk")), _holds().filter(game=OuterRef("pk"))
    has_room = Q(spoken_for__lt=F("seats"))
    if user_id is not None:
        has_room |= Q(Exists(seated.filter(user=user_id)))
        has_room |= Q(Exists(held.filter(to_answer(user_id))))
    return games.alias(spoken_for=_count(seated) + _count(held)).filter(has_room)


def holds_in(games: Iterable[Game]) -> Counter[str]:
    """How many invitations hold a seat in each game. It may be more than the game has seats."""
    gathering = [game.pk for game in games if game.status == Status.OPEN]
    return Counter(_holds().filter(game__in=gathering).values_list("game", flat=True))


def holders_in(games: Iterable[Game]) -> defaultdict[str, list[User | None]]:
    """For whom each game holds seats. None stands for an address, whose owner stays a secret."""
    holders: defaultdict[str, list[User | None]] = defaultdict(list)
    if gathering := [game.pk for game in games if game.status == Status.OPEN]:
        for each in _holds().filter(game__in=gathering).select_related("invitee").order_by("pk"):
            holders[each.game_id].append(None if each.address else each.invitee)
    return holders


def _name_first(user_id: int) -> Q:
    """Leaves out an invitation by address if the user also has one by name to that game.

    If one answer changed both, their sender would see whose address it is.
    """
    by_name = Invitation.objects.filter(game=OuterRef("game"), invitee=user_id, address="")
    return Q(address="") | ~Q(Exists(by_name))


def _holds() -> QuerySet[Invitation]:
    has_sat = Exists(Player.objects.filter(game=OuterRef("game"), user=OuterRef("invitee")))
    running = Invitation.objects.filter(declined=False, held_until__gt=timezone.now())
    return running.filter(~Q(address="") | ~has_sat)


def _count(rows: QuerySet[Player] | QuerySet[Invitation]) -> Coalesce:
    return Coalesce(Subquery(rows.values("game").annotate(rows=Count("pk")).values("rows")), 0)
