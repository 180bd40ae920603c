"""How seats leave a game and how games end. No ending can be reversed."""

import logging

from django.utils import timezone

from accounts.models import MailTopic, User
from games.models import Cause, Ending, Game, Offer, Outcome, Player, Status, Unrated
from games.models.extensions import game_ended
from games.play.clocks import deadlines
from games.play.notify import notify
from games.play.seat_notices import drop_proposals
from games.ratings import placing, results
from games.store.access import seatless_host
from games.store.table import Table

logger = logging.getLogger(__name__)

_LEAVE_SEATS_TO_RANK = (Cause.ABANDONED, Cause.TIME_UP)


def mark_left(table: Table, player: Player, out_because: str = "") -> None:
    """Records the order in which the player left.

    `out_because` is a Cause, for a seat that has gone out and not only to a stand-in.
    """
    if out_because:
        player.out_because = out_because
        placing.forgive(table.game, player)
    if player.left_order is None:
        earlier = [each.left_order for each in table.players if each.left_order is not None]
        player.left_order = max(earlier, default=-1) + 1
    # A proposal that waited only for this player would otherwise wait for nobody, for good.
    drop_proposals(table, by=player)


def finish(table: Table) -> None:
    """Ends a game that a seat has won."""
    game = table.game
    game.cause = _last_exit(table) if game.ending == Ending.ELIMINATION else game.ending
    placing.decide_win(table)
    _close(table, Status.FINISHED, by=None)


def lose_to_the_computer(table: Table) -> None:
    """Ends a game whose last person has gone out. The people have lost, though no seat has won."""
    placing.decide_loss(table)
    abandon(table, cause=_last_exit(table))


def abandon(
    table: Table, ending: Ending = Ending.ABANDONED, by: User | None = None, cause: str = ""
) -> None:
    """Ends a game, started or not, with no winner. `by` knows already, and gets no mail."""
    if mover := table.mover:
        deadlines.halt(table.game, mover)
    table.game.ending, table.game.cause = ending, cause or ending
    placing.unrate(table.game, Unrated.NO_WINNER)
    for player in table.players:
        if player.seat is not None:
            player.outcome = player.outcome or Outcome.UNFINISHED
    game = table.game
    if game.group and game.started_at and game.cause in _LEAVE_SEATS_TO_RANK:
        placing.decide_unfinished(table)
    _close(table, Status.ABANDONED, by)


def abandon_unread(game: Game, cause: Cause) -> None:
    """Abandons a game whose row is locked, even if its position can't be read."""
    table = Table(game, list(game.players.select_related("user").order_by("seat", "pk")), None)
    abandon(table, cause=cause)
    game.offers.filter(status=Offer.Status.OPEN).update(status=Offer.Status.LAPSED)
    game.due_at, game.sweep_error, game.open_offers = None, "", 0
    table.save()


def _close(table: Table, status: Status, by: User | None) -> None:
    game = table.game
    game.status, game.ended_at = status, timezone.now()
    game.autopilot, game.undoable, game.paused_until = "", [], None
    game.clock_started = game.reserve_from = game.remind_at = game.deadline = None
    results.enter(game, table.players)
    concerned = [*(player.user for player in table.players), seatless_host(table)]
    notify(game, [user for user in concerned if user and user.keeper != by], MailTopic.END)
    if game.group:
        game_ended.send(Game, game=game)
    logger.info("game=%s ended=%s", game.pk, game.ending)


def _last_exit(table: Table) -> str:
    return table.players[table.state.out[-1]].out_because or Cause.ELIMINATION
