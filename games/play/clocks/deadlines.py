"""Starts and stops the clock of the turn under way, and works out its deadline.

A caller that has read the player's vacations already passes them as `booked`.
"""

from datetime import timedelta
from zoneinfo import ZoneInfo

from django.utils import timezone

from games.models import Game, Player
from games.play.clocks import outages
from games.play.clocks.breaks import Breaks
from games.play.clocks.vacation_queries import Booked, spans_by_user

_REMIND_WITH = 1 / 5  # of the turn's own time left, and again of the reserve


def start(game: Game, player: Player, booked: Booked | None = None) -> None:
    """Gives a new turn a fresh clock, which runs unless the game is paused."""
    sleeper = player.user.keeper if player.user and game.allows_absence else None
    game.sleep_zone, game.sleep_from, game.sleep_hours = (
        (sleeper.time_zone, sleeper.sleep_from, sleeper.sleep_hours) if sleeper else ("UTC", 0, 0)
    )
    game.clock_spent = timedelta(0)
    if not game.is_paused:
        run(game, player, booked)


def run(game: Game, player: Player, booked: Booked | None = None) -> None:
    """Lets the clock run on from where it stands."""
    if not game.has_clock:
        return
    game.clock_started = timezone.now()
    set_deadline(game, player, booked)


def set_deadline(game: Game, player: Player, booked: Booked | None = None) -> None:
    """Works the deadline out again from what has been spent, so it is safe at any time."""
    if (started := game.clock_started) is None:
        return
    breaks, own_time = _breaks(game, player, booked), game.turn_time - game.clock_spent
    game.reserve_from = breaks.after(started, own_time)
    game.deadline = deadline = breaks.after(started, own_time + player.reserve)
    if game.stops_at:
        game.reserve_from = min(game.reserve_from, game.stops_at)
        game.deadline = deadline = min(deadline, game.stops_at)
    reminders = [breaks.after(started, own_time - game.turn_time * _REMIND_WITH)]
    if player.reserve >= game.turn_time * _REMIND_WITH:
        reminders.append(breaks.after(started, own_time + player.reserve * (1 - _REMIND_WITH)))
    # Whoever left on vacation after the last reminder would otherwise hear nothing more.
    reminders += [ends for _, ends in breaks.vacations if reminders[-1] < ends < deadline]
    game.remind_at = min((each for each in reminders if each > timezone.now()), default=None)


def halt(game: Game, player: Player, booked: Booked | None = None) -> None:
    """Stops the clock, and adds the time that it ran to `clock_spent`."""
    if started := game.clock_started:
        game.clock_spent += _breaks(game, player, booked).counted(
            started, outages.up_until(started, is_live=game.is_live)
        )
    game.clock_started = game.reserve_from = game.remind_at = game.deadline = None


def charge(game: Game, player: Player, booked: Booked | None = None) -> timedelta:
    """Ends the turn's clock, takes any overrun from the reserve, and gives the time spent."""
    halt(game, player, booked)
    overrun = max(timedelta(0), game.clock_spent - game.turn_time)
    player.reserve = max(timedelta(0), player.reserve - overrun)
    return max(timedelta(0), game.clock_spent)


def _breaks(game: Game, player: Player, booked: Booked | None) -> Breaks:
    if booked is None:
        booked = spans_by_user(game, player)
    vacations = booked.get(player.keeper_id, [])
    return Breaks(ZoneInfo(game.sleep_zone), game.sleep_from, game.sleep_hours, vacations)
