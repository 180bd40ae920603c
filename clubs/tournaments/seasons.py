"""Ends a tournament, and opens a league's next season. The caller holds the lock."""

from django.utils import timezone

from clubs.models import League, Tournament
from clubs.models.tournament import BETWEEN_SEASONS, MAX_EMPTY_SEASONS
from clubs.tournaments import dates, notices
from clubs.tournaments.queries import last_season, yet_to_confirm
from clubs.tournaments.standings import standings

_CARRIED_OVER = (
    "name",
    "organiser_id",
    "club_id",
    "league_id",
    "seats",
    "map_data",
    "map_name",
    "house_rules",
    "rules_version",
    "turn_time",
    "pool_size",
)


def finish(tournament: Tournament) -> None:
    tournament.status, tournament.ended_at = Tournament.Status.FINISHED, timezone.now()
    tournament.due_at = None
    tournament.save()
    following = _open_next(tournament)  # first, since the table's moves depend on it
    table = standings(tournament)
    tournament.entries.filter(pk__in=[row.entry_id for row in table.winners]).update(won=True)
    notices.finished(tournament, table, following)


def call_off(tournament: Tournament, because: Tournament.CalledOff) -> None:
    """Cancels the tournament. If it has games it stays due, so that the job stops them."""
    now = timezone.now()
    tournament.due_at = None if tournament.status == Tournament.Status.OPEN else now
    tournament.status, tournament.ended_at = Tournament.Status.CANCELLED, now
    tournament.called_off_because = because
    tournament.save()
    played = last_season(tournament)
    empty_seasons = tournament.season - (played.season if played else 0)
    if because != Tournament.CalledOff.TOO_FEW or empty_seasons >= MAX_EMPTY_SEASONS:
        stop(tournament)
    notices.called_off(tournament, _open_next(tournament))


def stop(tournament: Tournament) -> None:
    if tournament.league_id:
        League.objects.filter(pk=tournament.league_id, stopped_at=None).update(
            stopped_at=timezone.now()
        )


def give_last_call(season: Tournament) -> None:
    notices.last_call(season, list(yet_to_confirm(season).values_list("pk", flat=True)))
    season.due_at = season.starts_at
    season.save(update_fields=["due_at"])


def _open_next(tournament: Tournament) -> Tournament | None:
    if not League.objects.filter(pk=tournament.league_id or 0, stopped_at=None).exists():
        return None
    terms = {name: getattr(tournament, name) for name in _CARRIED_OVER}
    season = Tournament(season=tournament.season + 1, **terms)
    dates.set_dates(season, timezone.now() + BETWEEN_SEASONS)
    season.save(force_insert=True)
    return season
