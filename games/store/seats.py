"""Queries on seats: those that a user still plays, and those that are being handed over."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from django.db.models import Q, QuerySet

from accounts.models import User
from games.models import Game, Player, Status


def with_companions(user_id: int) -> QuerySet[User]:
    return User.objects.filter(Q(pk=user_id) | Q(owner=user_id))


def kept_seats(user_id: int) -> QuerySet[Player]:
    """The user's own seats, and their companions'."""
    return Player.objects.filter(user__in=with_companions(user_id))


def live_seats(user: User) -> QuerySet[Player]:
    """The seats that are still played on the user's device. A game may have several."""
    return all_live_seats().filter(user__in=with_companions(user.pk))


def games_of(seats: QuerySet[Player]) -> list[str]:
    """The ids of these seats' games, each once, in order of joining."""
    return list(dict.fromkeys(seats.order_by("pk").values_list("game", flat=True)))


def keepers(players: Iterable[Player]) -> set[int]:
    """The users who answer for these seats: one for each device."""
    return {each.keeper_id for each in players if each.keeper_id}


def all_live_seats() -> QuerySet[Player]:
    """The seats in open or running games whose player hasn't gone out."""
    unplaced = Player.objects.filter(place=None)  # by an index that skips finished games
    return unplaced.filter(game__status__in=(Status.OPEN, Status.RUNNING), out_order=None)


class Handover(NamedTuple):
    player: Player  # whose seat it is
    awaited: list[Player]  # who have yet to agree
    key: str  # of the link; empty until all have agreed


def seats_to_hand_over(game: Game, players: Sequence[Player]) -> list[Player]:
    """The seats that could be handed over: none where the players were chosen for the game."""
    running = game.status == Status.RUNNING and not (game.stops_at or game.audience)
    return [each for each in players if running and each.stood_in and each.is_in]


def handover_under_way(game: Game, players: Sequence[Player]) -> Handover | None:
    """The handover that has been proposed or agreed, if there is one.

    Worked out from who is playing now, so it never waits for someone who has gone.
    """
    stored = game.handover
    if not stored or (player := players[stored["seat"]]) not in seats_to_hand_over(game, players):
        return None
    people = [each for each in players if each.is_person_playing]
    awaited = [each for each in people if each.seat not in stored["agreed"]]
    return Handover(player, awaited, "" if awaited else stored["key"])
