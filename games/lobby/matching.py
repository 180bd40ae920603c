"""Finds an opponent: a seat at any table that fits, or a challenge to one player."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from typing import Literal, NamedTuple

from django.db import transaction

from accounts.locks import SiteLock, lock_site
from accounts.models import User
from games.engine.errors import Refusal
from games.engine.rules import STANDARD_RULES
from games.lobby import invitations, seating
from games.lobby.matching_queries import fitting_tables, waiting_challenge
from games.maps import built_in_maps, suggested_map
from games.models import Game
from games.models.setup import Setup, Speed
from games.store.blocks import blocked_between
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
        raise Refusal("blocked", f"You can't challenge {other.display_name}.")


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
