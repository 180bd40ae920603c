"""Works out how long a tournament gives its games."""

from datetime import datetime, timedelta
from math import ceil

from django.utils import timezone

from clubs.models import Tournament
from clubs.models.tournament import LAST_CALL
from games.engine.board import Board
from games.maps.lengths import typical_turns

_MARGIN = 1.5  # times a usual game's turns, were each to take the whole clock
_DAY = timedelta(days=1)


def stage_length(
    board: Board, seats: int, rolls: int, turn_time: timedelta, round_limit: int | None = None
) -> timedelta:
    """Returns how long the pools, or a final, may last. Nobody can stall that long alone."""
    turns = ceil(_MARGIN * typical_turns(board, seats, rolls))
    turns = min(turns, round_limit * seats) if round_limit else turns
    length = turn_time * (turns + 2 * seats)  # each also places a castle, and has a reserve
    return ceil(length / _DAY) * _DAY if length > _DAY else length


def set_dates(tournament: Tournament, starts_at: datetime) -> None:
    length = _length(tournament)
    tournament.starts_at, tournament.pools_end_at = starts_at, starts_at + length
    tournament.ends_at = starts_at + length * (2 if tournament.has_final else 1)
    tournament.due_at = starts_at - LAST_CALL if tournament.season > 1 else starts_at


def begin_pools(tournament: Tournament) -> None:
    """Starts the pools' time. Dates move only for an early start, or an outage of over a turn."""
    now = timezone.now()
    if not tournament.starts_at <= now <= tournament.starts_at + tournament.turn_time:
        set_dates(tournament, now)
    if not tournament.has_final:
        tournament.ends_at = tournament.pools_end_at
    tournament.due_at = now


def begin_final(tournament: Tournament) -> None:
    tournament.final_drawn_at = now = timezone.now()
    if now > tournament.pools_end_at + tournament.turn_time:
        tournament.ends_at = now + _length(tournament)


def _length(tournament: Tournament) -> timedelta:
    rules = tournament.rules
    return stage_length(
        tournament.board, tournament.seats, rules.rolls, tournament.turn_time, rules.round_limit
    )
