"""All that happens to games with no page open."""

import logging
import time
from collections.abc import Iterator
from datetime import timedelta

from django.db import InterfaceError, OperationalError, transaction
from django.utils import timezone

from games.models import Cause, Ending, Game, Status
from games.models._limits import OPEN_FOR
from games.services import _agenda, autopilot, endings, outages, play, timeouts, turns
from games.services._agenda import Due
from games.services.locking import locked
from games.store.table import Table

logger = logging.getLogger(__name__)

_LEASE = timedelta(seconds=15)  # after which another sweep finishes the turn of one that died
_RETRY_AFTER = timedelta(minutes=1)
_GO_SECONDS = 0.1  # for one player's bots, before the clocks are looked at again


def sweep(seconds: float = 2) -> int:
    """Attends to due games for about so long, and counts them. Any number may run at once."""
    stop = time.monotonic() + seconds
    attended: set[str] = set()
    for due, think_until in _in_order():
        if _claim(due.game_id) and _attend_safely(due, think_until):
            attended.add(due.game_id)
        if time.monotonic() > stop:
            break
    return len(attended)


def _in_order() -> Iterator[tuple[Due, float | None]]:
    """Clocks, then a go for one player's bots, and so on. Each with how long it may think."""
    while True:
        outages.beat()
        clocks = _agenda.due_clocks()
        yield from ((due, None) for due in clocks)
        bots, go_ends = _agenda.next_players_bots(), time.monotonic() + _GO_SECONDS
        for due in bots:
            yield due, go_ends
            if time.monotonic() >= go_ends:
                break
        if not clocks and not bots:
            return


def _claim(game_id: str) -> bool:
    """Of several sweeps with the same batch one gets the game, and the others needn't wait."""
    now = timezone.now()
    return bool(Game.objects.filter(pk=game_id, due_at__lte=now).update(due_at=now + _LEASE))


def _attend_safely(due: Due, think_until: float | None) -> bool:
    try:
        _attend(due, think_until)
    except (InterfaceError, OperationalError):
        raise  # the database's fault and not this game's
    except Exception as error:
        logger.exception("game=%s: the sweep couldn't read it", due.game_id)
        if _stop_unread(due.game_id):
            return True
        Game.objects.filter(pk=due.game_id).update(
            due_at=timezone.now() + _RETRY_AFTER, sweep_error=ascii(error)[:200]
        )
        return False
    return True


@transaction.atomic
def _stop_unread(game_id: str) -> bool:
    """Others wait for a game's last day, so damage mustn't put that off."""
    overdue = Game.objects.filter(pk=game_id, ended_at=None, stops_at__lte=timezone.now())
    if game := overdue.select_for_update(no_key=True).first():
        endings._abandon_unread(game, Cause.TIME_UP)
    return game is not None


def _attend(due: Due, think_until: float | None) -> None:
    """Works out under the lock what is due, since a move may have come after the claim."""
    with locked(due.game_id, lease=_LEASE) as table:
        game = table.game
        turn_seq, game.sweep_error = game.turn_seq, ""
        _end_waits(table)
        play.resign_leavers(table)  # who left while the game couldn't be read
        autopilot.play_routine(table)  # standing orders may hand back a turn that is overdue
        if (player := table.mover) and not game.autopilot and game.turn_seq == turn_seq:
            timeouts.check_clock(table, player)
            autopilot.play_routine(table)
    if think_until is not None:
        # On a busy machine, loading the game could use up every go.
        table = _play_on(table, turn_seq, max(think_until, time.monotonic() + _GO_SECONDS / 2))
    if autopilot.is_flying(table, turn_seq):
        # It gives up the claim but keeps its place, so that a turn once begun is finished first.
        Game.objects.filter(pk=due.game_id, due_at=table.game.due_at).update(due_at=due.since)


def _play_on(table: Table, turn_seq: int, until: float) -> Table:
    """Makes at least one action of an automatic turn, and more while there is time."""
    while autopilot.is_flying(table, turn_seq):
        # Thinking is too slow to be done under the lock.
        seq, plan = table.game.seq, autopilot.think(table, until)
        with locked(table.game.pk, lease=_LEASE) as table:
            if table.game.seq == seq and autopilot.is_flying(table, turn_seq):
                autopilot.carry_out(table, plan)
        if time.monotonic() >= until:
            break
    return table


def _end_waits(table: Table) -> None:
    game, now = table.game, timezone.now()
    if game.status == Status.OPEN and game.created_at + OPEN_FOR <= now:
        endings.abandon(table, Ending.UNFILLED)
    if game.stops_at and game.stops_at <= now and not game.is_over:
        endings.abandon(table, cause=Cause.TIME_UP)
    if game.paused_until and game.paused_until <= now:
        turns.resume(table, by=None)
