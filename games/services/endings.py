"""How seats leave a game and how games end. No ending can be reversed."""

import logging

from django.utils import timezone

from accounts.models import MailTopic, User
from games.engine.victory import ranking
from games.models import Ending, Player, Status
from games.services import clocks, results
from games.services._tidings import drop_proposals
from games.services.notices import notify
from games.store.table import Table

logger = logging.getLogger(__name__)


def mark_left(table: Table, player: Player) -> None:
    if player.left_order is None:
        player.left_order = sum(each.left_order is not None for each in table.players)
    # A proposal that waited only for this player would otherwise wait for nobody, for good.
    drop_proposals(table, by=player)


def finish(table: Table) -> None:
    _give_places(table)
    _close(table, Status.FINISHED, by=None)


def abandon(table: Table, ending: Ending = Ending.ABANDONED, by: User | None = None) -> None:
    """Ends a game, started or not, with no winner. `by` knows already, and gets no mail."""
    if mover := table.mover:
        clocks.halt(table.game, mover)
    table.game.ending = ending
    _close(table, Status.ABANDONED, by)


def _close(table: Table, status: Status, by: User | None) -> None:
    game = table.game
    game.status, game.ended_at = status, timezone.now()
    game.rated = game.rated and status == Status.FINISHED
    game.autopilot, game.undoable, game.paused_until = "", [], None
    game.clock_started = game.reserve_from = game.remind_at = game.deadline = None
    results.enter(game, table.players)
    notify(game, [player.user for player in table.players if player.user != by], MailTopic.END)
    logger.info("game=%s ended=%s", game.pk, game.ending)


def _give_places(table: Table) -> None:
    """The winner, then those still in, then the rest by how late they left."""
    state = table.state
    by_rank = state.won_by == "round_limit"
    ranked = [seat for seat in ranking(state) if by_rank or seat == state.winner]

    def standing(player: Player) -> tuple[int, int]:
        if player.left_order is not None:
            return 1, -player.left_order
        seat = player.seat_number
        return 0, ranked.index(seat) if seat in ranked else len(ranked)

    for player in table.players:
        player.place = 1 + sum(standing(other) < standing(player) for other in table.players)
