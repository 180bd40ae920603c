"""All that happens to games with no page open."""

import logging
import time
from datetime import timedelta

from django.db import InterfaceError, OperationalError
from django.utils import timezone

from games.models import Ending, Game, Status
from games.services import autopilot, endings, outages, timeouts, turns
from games.services.locking import OPEN_FOR, locked
from games.store.table import Table

logger = logging.getLogger(__name__)

_BATCH = 50
_LEASE = timedelta(seconds=15)  # after which another sweep finishes the turn of one that died
_RETRY_AFTER = timedelta(minutes=1)


def sweep(seconds: float = 2) -> int:
    """Attends to due games, longest due first, for about so long. Any number may run at once."""
    stop, attended = time.monotonic() + seconds, 0
    while True:
        outages.beat()
        due = Game.objects.filter(due_at__lte=timezone.now()).order_by("due_at")
        batch = list(due.values_list("pk", flat=True)[:_BATCH])
        for game_id in batch:
            attended += _claim(game_id) and _attend_safely(game_id)
            if time.monotonic() > stop:
                return attended
        if not batch:
            return attended


def _claim(game_id: str) -> bool:
    """Of several sweeps with the same batch one gets the game, and the others needn't wait."""
    now = timezone.now()
    return bool(Game.objects.filter(pk=game_id, due_at__lte=now).update(due_at=now + _LEASE))


def _attend_safely(game_id: str) -> bool:
    try:
        _attend(game_id)
    except (InterfaceError, OperationalError):
        raise  # the database's fault and not this game's
    except Exception as error:
        logger.exception("game=%s: the sweep couldn't read it", game_id)
        Game.objects.filter(pk=game_id).update(
            due_at=timezone.now() + _RETRY_AFTER, sweep_error=ascii(error)[:200]
        )
        return False
    return True


def _attend(game_id: str) -> None:
    """Works out under the lock what is due, since a move may have come after the claim."""
    with locked(game_id, lease=_LEASE) as table:
        game = table.game
        turn_seq, game.sweep_error = game.turn_seq, ""
        _end_waits(table)
        autopilot.play_routine(table)  # standing orders may hand back a turn that is overdue
        if (player := table.mover) and not game.autopilot and game.turn_seq == turn_seq:
            timeouts.check_clock(table, player)
            autopilot.play_routine(table)
    while autopilot.is_flying(table, turn_seq):
        # Thinking takes up to a second, which is too long to hold the lock.
        seq, plan = table.game.seq, autopilot.think(table)
        with locked(game_id, lease=_LEASE) as table:
            if table.game.seq == seq and autopilot.is_flying(table, turn_seq):
                autopilot.carry_out(table, plan)


def _end_waits(table: Table) -> None:
    game, now = table.game, timezone.now()
    if game.status == Status.OPEN and game.created_at + OPEN_FOR <= now:
        endings.abandon(table, Ending.UNFILLED)
    if game.paused_until and game.paused_until <= now:
        turns.resume(table, by=None)
