"""A waiting player's reminder to the one to move."""

from datetime import timedelta

from django.utils import timezone

from accounts.models import MailTopic, User
from games.engine.errors import Refusal
from games.selectors._blocks import blocked_between
from games.selectors._breaks import Breaks
from games.selectors._nudges import NUDGE, has_nudged, nudge_from
from games.services._tidings import tell
from games.services.locking import locked, playing
from games.services.notices import notify
from games.store._tidings import Kind, Tiding
from games.store.table import Table


def nudge(game_id: str, user: User, version: int) -> Table:
    """`version` is what the player saw, so that an old page can't nudge someone else."""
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
            raise Refusal("too_soon", "You can nudge once a quarter of their time has gone.")
        player.nudged_in = game.turn_seq
        # Silently, as a refusal would give the block away.
        if not blocked_between(user, mover.user):
            tell(table, [mover], Tiding(Kind.NUDGED, user.pk, is_mailed=False))
            _mail_once_awake(table, mover.user)
    return table


def _mail_once_awake(table: Table, user: User) -> None:
    """One mail a turn, however many nudge. Sleep counts even in a game whose clock ignores it."""
    game = table.game
    notify(game, [user], MailTopic.REMINDER, occasion=NUDGE)
    nights = Breaks(user.zone, user.sleep_from, user.sleep_hours)
    awake = nights.after(timezone.now(), timedelta.resolution) - timedelta.resolution
    mail = game.notices.filter(user=user, topic=MailTopic.REMINDER, occasion=NUDGE)
    mail.filter(seq=game.turn_seq, due_at__lt=awake).update(due_at=awake)
