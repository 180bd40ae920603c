"""The page's heading: whose turn it is, and until when."""

from datetime import datetime, timedelta, tzinfo
from typing import NamedTuple

from django.utils import timezone

from games.models import Player
from games.play.clocks.vacation_queries import holding_up
from games.play.game_names import name_of
from games.play.result_text import heading_without_winner, named_winner, winner_name
from games.store.table import Table


class Status(NamedTuple):
    subject: str  # apart, so that a long name can be cut short without losing the rest
    predicate: str
    seat: int | None
    game_name: str
    round: str
    left: str = ""
    ends: str = ""  # in ISO form, for the page to count down to
    detail: str = ""
    then: str = ""  # when the reserve ends, if that is still to be drawn on
    on_reserve: bool = False

    @property
    def heading(self) -> str:
        return self.subject + self.predicate


def status_of(table: Table, reader: Player | None, zone: tzinfo) -> Status:
    """With no `reader`, everyone goes by name."""
    game, state, mover = table.game, table.state, table.mover
    limit = f" of {state.rules.round_limit}" if state.rules.round_limit else ""
    round_ = f"Round {game.round}{limit}" if game.round else "Setup"
    if mover is None:
        return _ending(table, reader, round_)
    words = ("Your", " turn") if mover is reader else (table.names[mover.seat_number], "’s turn")
    status = Status(*words, mover.seat, name_of(game), round_)
    if game.paused_until:
        return status._replace(detail=f"The pause ends by {_moment(game.paused_until, zone)}.")
    if game.autopilot or not game.deadline or not game.reserve_from:
        return status
    # Bots don't mind waiting, so against them only a live clock is shown.
    if not game.is_live and sum(not each.bot for each in table.players) < 2:
        return status
    now = timezone.now()
    if game.reserve_from <= now < game.deadline:
        ends, status = game.deadline, status._replace(on_reserve=True)
        detail = f"Extra time runs out on {_moment(ends, zone)}."
        if game.is_live:
            detail = "When the extra time runs out, the turn is missed."
    else:
        ends = game.reserve_from
        extra = f"{_on_the_clock(mover.reserve)} extra time" if mover.reserve else "no extra time"
        detail = extra.capitalize() if game.is_live else f"Due {_moment(ends, zone)} · {extra}"
        if now < ends < game.deadline:
            status = status._replace(then=_for_scripts(game.deadline))
    if vacation := holding_up([mover]).get(game.pk):
        since = f"{_day(vacation.starts, zone)} to" if vacation.starts > now else "until"
        due = _moment(ends, zone) if mover is reader else _day(ends, zone)
        detail = f"On vacation {since} {_day(vacation.ends, zone)} · due {due}"
    # A phone has no room for the detail, and a live clock would seem to jump.
    which = "extra time" if game.is_live and status.on_reserve else "left"
    left = f"{_on_the_clock(ends - now)} {which}" if ends > now else "time is up"
    return status._replace(left=left, ends=_for_scripts(ends), detail=detail)


def _on_the_clock(length: timedelta) -> str:
    """As in "1:05", under ten minutes. clock.js counts down in the same words."""
    minutes, seconds = divmod(-(-length // timedelta(seconds=1)), 60)
    return f"{minutes}:{seconds:02}" if minutes < 10 else span(length)


def _for_scripts(moment: datetime) -> str:
    return moment.isoformat(timespec="milliseconds")


def span(length: timedelta) -> str:
    """As in "2 d 4 h"."""
    hours, minutes = divmod(-(-int(length.total_seconds()) // 60), 60)
    days, hours = divmod(hours, 24)
    parts = ((days, "d"), (hours, "h")) if days else ((hours, "h"), (minutes, "min"))
    return " ".join(f"{count} {unit}" for count, unit in parts if count) or "1 min"


def _ending(table: Table, reader: Player | None, round_: str) -> Status:
    game = table.game
    if (winner := named_winner(game, table.players)) is None:
        heading = heading_without_winner(game, table.players, reader)
        return Status(heading, "", None, name_of(game), round_)
    name = winner_name(winner, table.names[winner.seat_number], winner is reader)
    return Status(name, " won", winner.seat, name_of(game), round_)


def _day(moment: datetime, zone: tzinfo) -> str:
    local = moment.astimezone(zone)
    return f"{local.day} {local:%b}"


def _moment(moment: datetime, zone: tzinfo) -> str:
    local = moment.astimezone(zone)
    return f"{local:%a} {local.day} {local:%b, %H:%M %Z}"
