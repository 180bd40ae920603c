"""Who may see and run a tournament, and what belongs to one."""

from django.db.models import Q, QuerySet

from accounts.models import User
from clubs.models import Entry, Fixture, Membership, Tournament
from clubs.selectors._access import Reader, clubs_of, is_organiser


def visible_tournaments(reader: Reader) -> QuerySet[Tournament]:
    """To anyone else, a tournament doesn't exist."""
    return Tournament.objects.filter(Q(club=None) | Q(club__in=clubs_of(reader)))


def may_run(tournament: Tournament, reader: Reader) -> bool:
    if tournament.organiser_id == reader.pk:
        return True
    return tournament.club is not None and is_organiser(tournament.club, reader)


def entry_of(tournament: Tournament, reader: Reader) -> Entry | None:
    return tournament.entries.filter(user=reader).first() if isinstance(reader, User) else None


def fixtures_of(tournament: Tournament) -> QuerySet[Fixture]:
    return Fixture.objects.filter(pool__tournament=tournament).order_by("pool__number", "number")


def game_ids(tournament: Tournament) -> list[str]:
    return list(fixtures_of(tournament).exclude(game=None).values_list("game", flat=True))


def next_season(tournament: Tournament) -> Tournament | None:
    return _seasons(tournament).filter(season=tournament.season + 1).first()


def last_season(tournament: Tournament) -> Tournament | None:
    """The latest before this one that was played to its end."""
    played = _seasons(tournament).filter(status=Tournament.Status.FINISHED)
    return played.filter(season__lt=tournament.season).order_by("season").last()


def wins_of(user: User, viewer_id: int | None) -> QuerySet[Tournament]:
    """Latest first. A club's tournaments show only to its members."""
    shared = Membership.objects.filter(user__pk=viewer_id or 0).values("club")
    won = Tournament.objects.filter(entries__user=user, entries__won=True)
    return won.filter(Q(club=None) | Q(club__in=shared)).defer("map_data").order_by("-ended_at")


def _seasons(tournament: Tournament) -> QuerySet[Tournament]:
    return tournament.league.seasons.all() if tournament.league else Tournament.objects.none()
