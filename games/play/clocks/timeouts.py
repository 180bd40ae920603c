"""Reminds players whose time is running out, and applies the penalty for a missed turn."""

from datetime import timedelta
from enum import Enum, auto

from django.utils import timezone

from accounts.models import MailTopic, User
from games.engine.actions import Resign
from games.engine.errors import Refusal
from games.models import Actor, Player
from games.models.limits import MISSES_TO_FORFEIT
from games.play import endings, moves, turns
from games.play.clocks import deadlines
from games.play.notify import notify
from games.play.seat_notices import tell_table
from games.store.locking import locked, playing
from games.store.seat_notices import SeatNoticeKind
from games.store.table import Table


def check_clock(table: Table, player: Player) -> None:
    """Reminds or times out the person to move, if either is due under the lock."""
    game, now, reminder = table.game, timezone.now(), table.game.remind_at
    deadlines.set_deadline(game, player)
    if game.deadline and game.deadline <= now and game.deadline != game.stops_at:
        _time_out(table, player)
    elif reminder and reminder <= now:
        notify(game, [player.user], MailTopic.REMINDER, occasion=int(reminder.timestamp()))


def take_seat_back(game_id: str, user: User) -> Table:
    with locked(game_id) as table:
        player = playing(table, user)
        if not player.stood_in:
            raise Refusal("not_stood_in", "The seat is yours already.")
        player.stood_in, player.misses_in_a_row = False, 0
        if table.game.handover.get("seat") == player.seat:
            table.game.handover = {}
        tell_table(table, SeatNoticeKind.SEAT_TAKEN_BACK, by=player)
        if player is table.mover:
            deadlines.start(table.game, player)
            turns.assign_turn(table.game, player)
    return table


def _time_out(table: Table, player: Player) -> None:
    game = table.game
    penalty = penalty_for_next_miss(table, player, MISSES_TO_FORFEIT)
    player.reserve = timedelta(0)
    player.missed_turns += 1
    player.misses_in_a_row += 1
    if penalty is Penalty.ABANDONED:
        endings.abandon(table)
        return
    if penalty is Penalty.FORFEIT:
        moves.perform(table, player, Resign(), Actor.CLOCK)
        return
    if penalty is Penalty.TAKEN_OVER:
        player.stood_in = player.deserted = True
        endings.mark_left(table, player)
        tell_table(table, SeatNoticeKind.STOOD_IN, by=player)
    game.autopilot = Actor.STAND_IN if game.stand_ins else Actor.CLOCK
    notify(game, [player.user], MailTopic.MISSED)


class Penalty(Enum):
    PLAYED = auto()
    PASSED = auto()
    TAKEN_OVER = auto()
    FORFEIT = auto()
    ABANDONED = auto()


def penalty_for_next_miss(table: Table, player: Player, most_misses: int) -> Penalty:
    """Gives what the player's next missed turn will lead to."""
    stand_ins = table.game.stand_ins
    if player.misses_in_a_row + 1 < most_misses:
        return Penalty.PLAYED if stand_ins else Penalty.PASSED
    others = [each for each in table.players if each.is_person_playing and each is not player]
    if all(each.misses_in_a_row + 1 >= most_misses for each in others):
        return Penalty.ABANDONED
    return Penalty.TAKEN_OVER if stand_ins and len(others) >= 2 else Penalty.FORFEIT
