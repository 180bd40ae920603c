"""Lets a waiting player remind the one whose turn it is."""

from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

from django.utils import timezone

from accounts.models import MailTopic, User
from games.engine.errors import Refusal
from games.models import Player
from games.play.clocks.breaks import Breaks
from games.play.clocks.vacation_queries import spans_by_user
from games.play.notify import notify
from games.play.seat_notices import tell
from games.store.access import blocked_between
from games.store.locking import locked, playing
from games.store.seat_notices import SeatNotice, SeatNoticeKind
from games.store.table import Table

NUDGE = 1  # the `occasion` of a reminder that is a nudge; the clock's own are timestamps

_NUDGE_AFTER = 1 / 4  # of the time per turn, on the clock


def nudge(game_id: str, user: User, version: int) -> Table:
    """Nudges the player to move.

    `version` is what the user saw, so that an old page can't nudge someone else.
    """
    with locked(game_id) as table:
        game, player, mover = table.game, playing(table, user), table.mover
        if version < game.turn_seq:
            raise Refusal("turn_over", "That turn has been played.")
        if has_nudged(table, player):
            raise Refusal("nudged", "You have nudged once in this turn already.")
        earliest = nudge_from(table, player)
        if earliest is None or mover is None or mover.user is None:
            raise Refusal("no_nudge", "You can only nudge another person whose clock is running.")
        if timezone.now() < earliest:
            raise Refusal(
                "too_soon",
                "It is too early to nudge. Wait until a quarter of their time has passed.",
            )
        player.nudged_in = game.turn_seq
        # Silently, as a refusal would give the block away.
        if not blocked_between(user, mover.user):
            tell(table, [mover], SeatNotice(SeatNoticeKind.NUDGED, user.pk, is_mailed=False))
            _mail_once_awake(table, mover.user)
    return table


def _mail_once_awake(table: Table, person: User) -> None:
    """Queues one mail a turn, however many nudge, for when the user is awake.

    Sleep counts even in a game whose clock ignores it.
    """
    game, user = table.game, person.keeper
    notify(game, [person], MailTopic.REMINDER, occasion=NUDGE)
    nights = Breaks(user.zone, user.sleep_from, user.sleep_hours)
    awake = nights.after(timezone.now(), timedelta.resolution) - timedelta.resolution
    mail = game.notices.filter(user=user, topic=MailTopic.REMINDER, occasion=NUDGE)
    mail.filter(seq=game.turn_seq, due_at__lt=awake).update(due_at=awake)


def nudge_from(table: Table, player: Player) -> datetime | None:
    """Gives the earliest moment for a nudge, which may be past, or None if nobody can be nudged."""
    game, mover, now = table.game, table.mover, timezone.now()
    if mover is None or game.autopilot or game.clock_started is None:
        return None
    if (
        mover.keeper_id == player.keeper_id
        or not player.is_person_playing
        or has_nudged(table, player)
    ):
        return None
    clock = ZoneInfo(game.sleep_zone), game.sleep_from, game.sleep_hours
    wait = game.turn_time * _NUDGE_AFTER - game.clock_spent
    # A vacation only makes it later, so the reply to End turn is spared the query.
    if (earliest := Breaks(*clock).after(game.clock_started, wait)) > now:
        return earliest
    vacations = [span for spans in spans_by_user(game, mover).values() for span in spans]
    if any(starts <= now < ends for starts, ends in vacations):
        return None
    return Breaks(*clock, vacations).after(game.clock_started, wait)


def has_nudged(table: Table, player: Player) -> bool:
    return any(each.nudged_in == table.game.turn_seq for each in table.kept_by(player.keeper_id))
