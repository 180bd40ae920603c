"""The page's heading: whose turn it is, and until when."""

from datetime import datetime, timedelta, tzinfo
from typing import NamedTuple

from django.utils import timezone

from games.engine.terms import round_name
from games.models import Player
from games.play.clocks.vacation_queries import holding_up
from games.play.game_names import name_of
from games.play.result_text import heading_without_winner, named_winner, who_won
from games.store.table import Table
from languages.formats import capitalised
from languages.messages import Message, t
from languages.times import DAY, HOUR, MINUTE, in_units, when

_MOMENT, _DATE = "short_weekday_day_time+zone", "short_day"
_UNITS = {
    # Translators: Days on a clock, as short as can be. The scripts have it too.
    DAY: Message("{count} d", "{count} d"),
    # Translators: Hours on a clock, as short as can be. The scripts have it too.
    HOUR: Message("{count} h", "{count} h"),
    # Translators: Minutes on a clock, as short as can be. The scripts have it too.
    MINUTE: Message("{count} min", "{count} min"),
}


class Status(NamedTuple):
    heading: str
    name: str  # the one in the heading, if any
    seat: int | None
    game_name: str
    round: str
    left: str = ""
    ends: str = ""  # in ISO form, for the page to count down to
    detail: str = ""
    then: str = ""  # when the reserve ends, if that is still to be drawn on
    on_reserve: bool = False

    @property
    def around_name(self) -> tuple[str, str, str]:
        """The heading in three parts, so that a long name can be cut short and the rest kept."""
        return self.heading.partition(self.name) if self.name else ("", self.heading, "")


def status_of(table: Table, reader: Player | None, zone: tzinfo) -> Status:
    """With no `reader`, everyone goes by name."""
    game, state, mover = table.game, table.state, table.mover
    round_ = round_name(game.round, state.rules.round_limit)
    if mover is None:
        return _ending(table, reader, round_)
    name = "" if mover is reader else table.names[mover.seat_number]
    heading = t("{name}’s turn", name=name) if name else t("Your turn")
    status = Status(heading, name, mover.seat, name_of(game), round_)
    if game.paused_until:
        until = when(game.paused_until, _MOMENT, zone)
        return status._replace(detail=t("The pause ends by {time}.", time=until))
    if game.autopilot or not game.deadline or not game.reserve_from:
        return status
    # Bots don't mind waiting, so against them only a live clock is shown.
    if not game.is_live and sum(not each.bot for each in table.players) < 2:
        return status
    now = timezone.now()
    if game.reserve_from <= now < game.deadline:
        ends, status = game.deadline, status._replace(on_reserve=True)
        if game.is_live:
            detail = t("When the extra time runs out, the turn is missed.")
        else:
            detail = t("Extra time runs out on {time}.", time=when(ends, _MOMENT, zone))
    else:
        ends, extra = game.reserve_from, _extra(mover.reserve)
        if game.is_live:
            detail = capitalised(extra)
        else:
            # Translators: The turn's deadline. {time} is as in "Mon 4 Jan, 18:00 CET".
            detail = " · ".join([t("Due {time}", time=when(ends, _MOMENT, zone)), extra])
        if now < ends < game.deadline:
            status = status._replace(then=_for_scripts(game.deadline))
    if vacation := holding_up([mover]).get(game.pk):
        first, last = when(vacation.starts, _DATE, zone), when(vacation.ends, _DATE, zone)
        if vacation.starts > now:
            away = t("On vacation {first_day} to {last_day}", first_day=first, last_day=last)
        else:
            away = t("On vacation until {day}", day=last)
        # Translators: The turn's deadline. {time} is as in "4 Jan" or "Mon 4 Jan, 18:00 CET".
        due = t("due {time}", time=when(ends, _MOMENT if mover is reader else _DATE, zone))
        detail = f"{away} · {due}"
    if ends <= now:
        left = t("time is up")
    elif game.is_live and status.on_reserve:
        left = _extra(ends - now)  # a phone has no room for the detail, and "left" would jump
    else:
        # Translators: {time} is as in "1:05" or "2 d 4 h". The scripts have it too.
        left = t("{time} left", time=_on_the_clock(ends - now))
    return status._replace(left=left, ends=_for_scripts(ends), detail=detail)


def _extra(length: timedelta) -> str:
    if not length:
        return t("no extra time")
    # Translators: {time} is as in "1:05" or "2 d 4 h". The scripts have it too.
    return t("{time} extra time", time=_on_the_clock(length))


def _on_the_clock(length: timedelta) -> str:
    """As in "1:05", under ten minutes. clock.js counts down in the same words."""
    minutes, seconds = divmod(length // timedelta(seconds=1), 60)
    return f"{minutes}:{seconds:02}" if minutes < 10 else span(length)


def _for_scripts(moment: datetime) -> str:
    return moment.isoformat(timespec="milliseconds")


def span(length: timedelta) -> str:
    """As in "2 d 4 h". Never rounded up."""
    return in_units(length, _UNITS) or _on_the_clock(length)


def _ending(table: Table, reader: Player | None, round_: str) -> Status:
    game = table.game
    if (winner := named_winner(game, table.players)) is None:
        heading = heading_without_winner(game, table.players, reader)
        return Status(heading, "", None, name_of(game), round_)
    name = "" if winner is reader else table.names[winner.seat_number]
    return Status(who_won(winner, name, winner is reader), name, winner.seat, name_of(game), round_)
