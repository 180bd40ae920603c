"""A tournament's dates."""

from datetime import datetime, timedelta

from django.utils import timezone

from clubs.models import Tournament
from clubs.models._tournament import LAST_CALL
from clubs.selectors._lengths import stage_length


def set_dates(tournament: Tournament, starts_at: datetime) -> None:
    length = _length(tournament)
    tournament.starts_at, tournament.pools_end_at = starts_at, starts_at + length
    tournament.ends_at = starts_at + length * (2 if tournament.has_final else 1)
    tournament.due_at = starts_at - LAST_CALL if tournament.season > 1 else starts_at


def begin_pools(tournament: Tournament) -> None:
    """The dates move only for an early start, or after the site was down for over a turn."""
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
