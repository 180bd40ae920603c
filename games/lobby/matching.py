"""Finds an opponent: a seat at any table that fits, or a challenge to one player."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from datetime import timedelta
from typing import Literal, NamedTuple

from django.db import transaction
from django.db.models import Exists, OuterRef
from django.utils import timezone

from accounts.locks import SiteLock, lock_site
from accounts.models import User
from games.engine.errors import Refusal
from games.engine.rules import STANDARD_RULES
from games.lobby import invitations, seating
from games.lobby.lists import open_games
from games.maps import built_in_maps, suggested_map
from games.models import Game, Invitation, Player, Status, Unrated
from games.models.limits import LIVE_TABLE_FRESH_FOR
from games.models.setup import Setup, Speed
from games.store.access import blocked_between, blocked_either_way_ids
from games.store.held_seats import addressed_to, with_a_seat_for
from games.store.presence import sightings
from games.store.refusals import spend_or_refuse
from games.store.table import load_table


class Found(NamedTuple):
    game: Game
    how: Literal["joined", "opened", "waiting"]  # "waiting" if it was there before they asked


def find_game(user: User, seats: int, speed: Speed) -> Found:
    with _one_at_a_time():
        tables = fitting_tables(user.pk, seats, speed)
        sits_at = set(user.seats.filter(game__in=tables).values_list("game", flat=True))
        own = [game for game in tables if game.pk in sits_at]
        for game in tables:
            # Whoever waits at one table gets a second only if that starts a game.
            if game in own or (own and game.players.count() < seats - 1):
                continue
            try:
                return Found(_sit(game, user, speed), "joined")
            except (Refusal, Game.DoesNotExist):
                continue  # A refusal that isn't this table's alone comes again below.
        if own:
            return Found(own[0], "waiting")
        board = built_in_maps()[suggested_map(seats)]
        setup = Setup(seats=seats, board=board, is_public=True, turn_time=speed.usual)
        return Found(_open(user, setup), "opened")


def challenge(user: User, other: User, turn_time: timedelta, rolls: int) -> Found:
    """Opens a private duel with the other's seat held, unless one waits between the two already."""
    check_challenge(user, other)
    with _one_at_a_time():
        if waiting := waiting_challenge(user, other):
            return Found(waiting, "waiting")
        setup = Setup(
            board=built_in_maps()[suggested_map(2)],
            rules=STANDARD_RULES.at_pace(rolls),
            is_public=False,
            turn_time=turn_time,
        )
        return Found(invitations.invite(_open(user, setup).pk, user, other.username).game, "opened")


def check_challenge(user: User, other: User) -> None:
    if other.pk == user.pk:
        raise Refusal("own_challenge", "You can't challenge yourself.")
    if not other.is_active or blocked_between(user, other):
        raise Refusal("blocked", "You can't challenge {name}.", name=other.display_name)


@contextmanager
def _one_at_a_time() -> Iterator[None]:
    """Lets one request match at a time.

    Otherwise two who ask at the same moment would each open a table, and wait for the other.
    """
    with transaction.atomic():
        lock_site(SiteLock.MATCHING)
        yield


@transaction.atomic
def _sit(game: Game, user: User, speed: Speed) -> Game:
    load_table(game.pk, lock=True)
    if game not in fitting_tables(user.pk, game.seats, speed):
        raise Refusal("changed", "This game has filled up or changed.")
    return seating.join(game.pk, user).game


def _open(user: User, setup: Setup) -> Game:
    game = seating.create_game(user, setup).game
    spend_or_refuse(seating.NEW_GAMES, user)
    return game


def fitting_tables(user_id: int, seats: int, speed: Speed) -> list[Game]:
    """Lists the open tables that fit, oldest first.

    Those where the user sits already count, if a stranger could come to them.
    """
    times = (speed.shortest, speed.longest)
    games = open_games(user_id).filter(seats=seats, turn_time__range=times).exclude(map_key="")
    bots = Player.objects.filter(game=OuterRef("pk"), user=None)
    declined = Invitation.objects.filter(addressed_to(user_id), game=OuterRef("pk"), declined=True)
    games = games.filter(~Exists(bots), ~Exists(declined), allows_companions=False)
    games = games.exclude(unrated_because=Unrated.SHARED_DEVICE)
    own = games.filter(players__user=user_id)
    closed = own.exclude(pk__in=with_a_seat_for(own, None).values("pk"))
    games = games.exclude(pk__in=closed.values("pk")).order_by("created_at", "pk")
    return [game for game in games if not game.has_house_rules and _is_attended(game, user_id)]


def _is_attended(game: Game, user_id: int) -> bool:
    """Whether a live table's people are still there, so no clock starts on one who has gone."""
    if not game.is_live or timezone.now() - game.created_at < LIVE_TABLE_FRESH_FOR:
        return True
    seated = set(game.players.values_list("user", flat=True))
    return user_id in seated or seated <= sightings(game.pk).keys()


def challengeable(players: Iterable[Player], reader: User | None) -> list[User]:
    """Lists those of a game's players whom the reader could challenge."""
    if reader is None or reader.is_guest:
        return []
    people = [player.user for player in players if player.user and player.user != reader]
    members = [each for each in people if each.is_active and not (each.is_guest or each.owner_id)]
    shunned = blocked_either_way_ids(reader.pk) if members else set()
    return [each for each in members if each.pk not in shunned]


def waiting_challenge(one: User, other: User) -> Game | None:
    """Finds a duel at which either of them sits with the other's seat held."""
    for host, guest in ((one, other), (other, one)):
        asked = Invitation.objects.filter(
            invitee=guest, address="", game__status=Status.OPEN, game__seats=2, game__creator=host
        )
        for invitation in asked.select_related("game").order_by("pk"):
            if invitation.holds_a_seat:
                return invitation.game
    return None
