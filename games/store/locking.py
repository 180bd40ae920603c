"""The transaction in which a game changes, and changing several games at once."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta

from django.db import connection, transaction
from django.db.models import F, QuerySet
from django.utils import timezone

from accounts.locks import lock_ahead
from accounts.models import User
from games.engine.cards import covers
from games.engine.errors import Refusal
from games.models import Game, Offer, Player, Status
from games.models.limits import IDLE_FOR, OPEN_FOR
from games.store.refusals import NoSeat
from games.store.seat_notices import SeatNoticeKind, about_offer, add
from games.store.table import Table, load_table
from games.store.table_queries import takers
from games.store.unreadable import unless_damaged


@contextmanager
def locked(game_id: str, *, lease: timedelta = timedelta(0)) -> Iterator[Table]:
    """Locks and loads a game. On the way out, saves it and sets when the sweep must next see it.

    `lease` keeps other sweeps off an automatic turn that the caller means to go on with.
    """
    with transaction.atomic():
        table = load_table(game_id, lock=True)
        turn = table.game.turn_seq
        yield table
        # An undo may yet bring back the cards that were spent.
        if table.game.open_offers and (table.game.is_over or not table.game.undoable):
            _lapse_offers(table)
        lease = lease if table.game.turn_seq == turn else timedelta(0)
        table.game.due_at = _due_at(table.game, timezone.now() + lease)
        table.save()


def seated(table: Table, user: User) -> Player:
    if player := table.player_of(user.pk):
        return player
    raise NoSeat


def playing(table: Table, user: User) -> Player:
    """The user's Player, provided that the game is running and they are still in it."""
    player = seated(table, user)
    if table.game.status == Status.OPEN:
        raise Refusal("not_started", "The game hasn't started yet.")
    if table.game.is_over:
        raise Refusal("game_over", "The game is over.")
    if table.game.stops_at and table.game.stops_at <= timezone.now():
        raise Refusal("game_over", "The game has reached its last day, and is over.")
    if not player.is_in:
        raise Refusal("out_of_game", "You are out of this game.")
    return player


def _lapse_offers(table: Table) -> None:
    offers = list(table.game.offers.filter(status=Offer.Status.OPEN))
    if lapsed := [offer for offer in offers if not takers(table, offer)]:
        Offer.objects.filter(pk__in=[each.pk for each in lapsed]).update(status=Offer.Status.LAPSED)
    for offer in lapsed:
        maker = table.players[offer.seat]
        if covers(maker.hand, offer.give_cards):  # or else it was their own doing
            add(
                maker,
                about_offer(SeatNoticeKind.OFFER_LAPSED, offer, None)._replace(is_mailed=False),
            )
    table.game.open_offers = len(offers) - len(lapsed)


def _due_at(game: Game, soonest: datetime) -> datetime | None:
    if game.is_over:
        return None
    if game.status == Status.OPEN:
        return game.created_at + OPEN_FOR
    if not (game.has_clock or game.autopilot or game.paused_until):
        return soonest + IDLE_FOR
    due = game.paused_until or (soonest if game.autopilot else game.remind_at or game.deadline)
    return min(due, game.stops_at) if due and game.stops_at else due


@transaction.atomic
def refresh_pages(games: QuerySet[Game]) -> None:
    """Makes the open pages of these games refresh."""
    Game.objects.filter(pk__in=lock_ahead(games)).update(revision=F("revision") + 1)


def one_by_one(game_ids: Iterable[str]) -> list[str]:
    """The ids, for a loop that locks each game.

    A transaction keeps its locks, so inside one all are taken first, in an order that can't
    deadlock.
    """
    ids = list(game_ids)
    if connection.in_atomic_block:
        lock_ahead(Game.objects.filter(pk__in=ids))
    return ids


def change_each(game_ids: Iterable[str], change: Callable[[Table], object]) -> None:
    """Changes each game under its own lock. A game that can't be read is skipped."""

    def change_one(game_id: str) -> None:
        with locked(game_id) as table:
            change(table)

    for game_id in one_by_one(game_ids):
        unless_damaged(game_id, change_one)
