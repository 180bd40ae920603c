"""Does all that happens to games with no page open: reminders, timeouts and automatic turns."""

import logging
import threading
import time
from collections.abc import Iterator
from datetime import datetime, timedelta
from itertools import count
from typing import NamedTuple

from django.db import InterfaceError, OperationalError, transaction
from django.db.models import Min, Q, QuerySet
from django.utils import timezone

from games.models import Actor, Cause, Ending, Game, Player, Status
from games.models.limits import IDLE_FOR, OPEN_FOR
from games.play import endings, moves, turns
from games.play.autopilot import auto_turns
from games.play.clocks import outages, timeouts
from games.store.locking import locked
from games.store.table import Table

_CLOCKS_AT_ONCE = 50
_GAMES_COMPARED = 200
_PLAYERS_REMEMBERED = 1000
_NEEDS_NO_BOT = Q(autopilot__in=("", Actor.STANDING_ORDER))

# When each player last had a go, oldest first. Sweeps that are each fair are fair together, so
# processes needn't share this.
_last_go: dict[int, int] = {}
_goes = count(1)
_choosing = threading.Lock()

logger = logging.getLogger(__name__)

_LEASE = timedelta(seconds=15)  # after which another sweep finishes the turn of one that died
_RETRY_AFTER = timedelta(minutes=1)
_GO_SECONDS = 0.1  # for one player's bots, before the clocks are looked at again


class Due(NamedTuple):
    game_id: str
    since: datetime


def due_clocks() -> list[Due]:
    """Lists the games with a deadline, reminder or standing order due, longest due first."""
    return _longest_due(_due().filter(_NEEDS_NO_BOT), _CLOCKS_AT_ONCE)


def next_players_bots() -> list[Due]:
    """Lists the games awaiting a bot, of the one creator who has gone longest without a go."""
    awaiting = _due().exclude(_NEEDS_NO_BOT)
    creators = awaiting.values("creator").annotate(since=Min("due_at")).order_by("since")
    if not (waiting := list(creators.values_list("creator", flat=True))):
        return []
    creator = _next_in_rotation(waiting)
    games = _longest_due(awaiting.filter(creator=creator), _GAMES_COMPARED)
    # Someone who joined one of these must not wait behind all that its creator plays alone.
    people = Player.objects.filter(game__in=[due.game_id for due in games], bot="")
    shared = set(people.exclude(user=creator).values_list("game", flat=True))
    return sorted(games, key=lambda due: due.game_id not in shared)


def _next_in_rotation(waiting: list[int]) -> int:
    with _choosing:
        chosen = min(waiting, key=lambda user_id: _last_go.get(user_id, 0))
        _last_go.pop(chosen, None)
        _last_go[chosen] = next(_goes)
        if len(_last_go) > _PLAYERS_REMEMBERED:
            del _last_go[next(iter(_last_go))]
    return chosen


def _due() -> QuerySet[Game]:
    return Game.objects.filter(due_at__lte=timezone.now())


def _longest_due(games: QuerySet[Game], most: int) -> list[Due]:
    rows = games.order_by("due_at").values_list("pk", "due_at")[:most]
    return [Due(game_id, since) for game_id, since in rows if since]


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
    """Yields due clocks, then one player's bots, and so on, each with how long it may think."""
    while True:
        outages.beat()
        clocks = due_clocks()
        yield from ((due, None) for due in clocks)
        bots, go_ends = next_players_bots(), time.monotonic() + _GO_SECONDS
        for due in bots:
            yield due, go_ends
            if time.monotonic() >= go_ends:
                break
        if not clocks and not bots:
            return


def _claim(game_id: str) -> bool:
    """Claims a game, so that other sweeps skip it without waiting. Says whether it was free."""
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
    """Ends a damaged game whose last day has come, since others wait for that day."""
    overdue = Game.objects.filter(pk=game_id, ended_at=None, stops_at__lte=timezone.now())
    if game := overdue.select_for_update(no_key=True).first():
        endings.abandon_unread(game, Cause.TIME_UP)
    return game is not None


def _attend(due: Due, think_until: float | None) -> None:
    """Does what is due in a game.

    It works that out under the lock, since a move may have come after the claim.
    """
    with locked(due.game_id, lease=_LEASE) as table:
        game = table.game
        turn_seq, game.sweep_error = game.turn_seq, ""
        _end_waits(table)
        moves.resign_leavers(table)  # who left while the game couldn't be read
        auto_turns.play_routine(table)  # standing orders may hand back a turn that is overdue
        if (player := table.mover) and not game.autopilot and game.turn_seq == turn_seq:
            timeouts.check_clock(table, player)
            auto_turns.play_routine(table)
    if think_until is not None:
        # On a busy machine, loading the game could use up every go.
        table = _play_on(table, turn_seq, max(think_until, time.monotonic() + _GO_SECONDS / 2))
    if auto_turns.is_automatic_turn(table, turn_seq):
        # It gives up the claim but keeps its place, so that a turn once begun is finished first.
        Game.objects.filter(pk=due.game_id, due_at=table.game.due_at).update(due_at=due.since)


def _play_on(table: Table, turn_seq: int, until: float) -> Table:
    """Makes at least one action of an automatic turn, and more while there is time."""
    while auto_turns.is_automatic_turn(table, turn_seq):
        # Thinking is too slow to be done under the lock.
        seq, actions = table.game.seq, auto_turns.think(table, until)
        with locked(table.game.pk, lease=_LEASE) as table:
            if table.game.seq == seq and auto_turns.is_automatic_turn(table, turn_seq):
                auto_turns.carry_out(table, actions)
        if time.monotonic() >= until:
            break
    return table


def _end_waits(table: Table) -> None:
    game, now = table.game, timezone.now()
    if game.status == Status.OPEN and game.created_at + OPEN_FOR <= now:
        endings.abandon(table, Ending.UNFILLED)
    if game.stops_at and game.stops_at <= now and not game.is_over:
        endings.abandon(table, cause=Cause.TIME_UP)
    if table.mover and not (game.has_clock or game.autopilot) and _is_idle(game, now):
        endings.abandon(table)
    if game.paused_until and game.paused_until <= now:
        turns.resume(table, by=None)


def _is_idle(game: Game, now: datetime) -> bool:
    last_move = game.actions.filter(seq=game.seq).values_list("at", flat=True).first()
    return (last_move or game.started_at or now) + IDLE_FOR <= now
