"""When a waiting player may nudge the one to move, alike for the page and the service."""

from datetime import datetime
from zoneinfo import ZoneInfo

from django.utils import timezone

from games.models import Player
from games.selectors._breaks import Breaks
from games.selectors._vacations import spans_by_user
from games.store.table import Table

NUDGE = 1  # the `occasion` of a reminder that is a nudge; the clock's own are timestamps

_AFTER = 1 / 4  # of the time per turn, on the clock


def nudge_from(table: Table, player: Player) -> datetime | None:
    """The earliest moment, which may be past. None if there is nobody for them to nudge."""
    game, mover, now = table.game, table.mover, timezone.now()
    if mover in (None, player) or game.autopilot or game.clock_started is None:
        return None
    if not player.is_person_playing or has_nudged(table, player):
        return None
    clock = ZoneInfo(game.sleep_zone), game.sleep_from, game.sleep_hours
    wait = game.turn_time * _AFTER - game.clock_spent
    # A vacation only makes it later, so the reply to End turn is spared the query.
    if (earliest := Breaks(*clock).after(game.clock_started, wait)) > now:
        return earliest
    vacations = [span for spans in spans_by_user(game, mover).values() for span in spans]
    if any(starts <= now < ends for starts, ends in vacations):
        return None
    return Breaks(*clock, vacations).after(game.clock_started, wait)


def has_nudged(table: Table, player: Player) -> bool:
    return player.nudged_in == table.game.turn_seq
