"""Says who may see and run a tournament, and finds what belongs to one."""

from typing import Any

from django.db.models import Case, Count, Exists, F, OuterRef, Q, QuerySet, Value, When
from django.db.models.functions import Concat

from accounts.models import User
from clubs.access import Reader, clubs_of, is_organiser
from clubs.models import Entry, Fixture, Membership, Tournament
from clubs.models.tournament import GROUP_PREFIX
from games.lobby.lists import MOST_OF_ONE, rank_among_own
from games.models.schedule import Stage
from games.store.raw_sql import has_rows
from games.store.seats import all_live_seats
from languages.messages import t


def visible_tournaments(reader: Reader) -> QuerySet[Tournament]:
    """Finds the site's tournaments and those of the reader's clubs. To them, no other exists."""
    return Tournament.objects.filter(Q(club=None) | Q(club__in=clubs_of(reader)))


def may_run(tournament: Tournament, reader: Reader) -> bool:
    if tournament.club:
        return is_organiser(tournament.club, reader)
    return tournament.organiser_id == reader.pk


def entry_of(tournament: Tournament, reader: Reader) -> Entry | None:
    return tournament.entries.filter(user=reader).first() if isinstance(reader, User) else None


def fixtures_of(tournament: Tournament) -> QuerySet[Fixture]:
    return Fixture.objects.filter(pool__tournament=tournament).order_by("pool__number", "number")


def game_ids(tournament: Tournament) -> list[str]:
    return list(fixtures_of(tournament).exclude(game=None).values_list("game", flat=True))


def stage_of(tournament: Tournament, is_final: bool) -> Stage:
    return "final" if is_final else "division" if tournament.league_id else "pool"


def pool_name(tournament: Tournament, number: int, is_final: bool) -> str:
    if is_final:
        return t("Final", context="of a tournament")
    if tournament.league_id:
        return t("Division {number}", number=number)
    return t("Pool {number}", number=number)


def leavers_still_seated() -> QuerySet[Entry]:
    """Finds those who are out of a tournament, but not yet leaving all its games."""
    group = Concat(Value(GROUP_PREFIX), OuterRef("tournament"))
    seats = all_live_seats().filter(user=OuterRef("user"), game__group=group, leaving=False)
    return Entry.objects.filter(Exists(seats), left_at__isnull=False)


def next_season(tournament: Tournament) -> Tournament | None:
    return _seasons(tournament).filter(season=tournament.season + 1).first()


def has_season_after(tournament: Tournament) -> bool:
    """Says whether a next season opened, or still will. If not, nobody goes up or down."""
    if tournament.is_over:
        return next_season(tournament) is not None
    return bool(tournament.league and not tournament.league.stopped_at)


def yet_to_confirm(season: Tournament) -> QuerySet[User]:
    """Finds those who were told the date by which to confirm their place, and haven't."""
    last = last_season(season)
    since = _seasons(season).filter(season__gte=last.season if last else 0)
    told = Entry.objects.filter(tournament__in=since, left_at=None).values("user")
    users = User.objects.filter(pk__in=told, is_active=True).exclude(entries__tournament=season)
    return users.filter(memberships__club=season.club_id) if season.club_id else users


def last_season(tournament: Tournament) -> Tournament | None:
    """Returns the latest season before this one that was played to its end."""
    played = _seasons(tournament).filter(status=Tournament.Status.FINISHED)
    return played.filter(season__lt=tournament.season).order_by("season").last()


def wins_of(user: User, viewer_id: int | None) -> QuerySet[Tournament]:
    """Finds the tournaments that the user won, latest first. A club's show only to its members."""
    shared = Membership.objects.filter(user__pk=viewer_id or 0).values("club")
    won = Tournament.objects.filter(entries__user=user, entries__won=True)
    return won.filter(Q(club=None) | Q(club__in=shared)).defer("map_data").order_by("-ended_at")


def export(user: User) -> dict[str, Any]:
    """Returns the user's tournaments, for the download of all their data."""
    entries = user.entries.select_related("tournament").order_by("pk")
    organised = Tournament.objects.filter(organiser=user).order_by("created_at")
    return {
        "tournaments_entered": [
            {
                "id": entry.tournament_id,
                "name": entry.tournament.title,
                "entered_at": entry.entered_at,
                "left_at": entry.left_at,
                "left_because": entry.left_because,
                "won": entry.won,
            }
            for entry in entries
        ],
        "tournaments_organised": list(organised.values("id", "name", "season", "created_at")),
    }


def _seasons(tournament: Tournament) -> QuerySet[Tournament]:
    return tournament.league.seasons.all() if tournament.league else Tournament.objects.none()


def for_listing(tournaments: QuerySet[Tournament], reader: Reader) -> QuerySet[Tournament]:
    """Sorts tournaments: the reader's own, those to enter, those under way, the latest to end."""
    own = Entry.objects.filter(tournament=OuterRef("pk"), user=reader.pk or 0, left_at=None)
    return (
        tournaments.annotate(size=Count("entries"), is_entered=Exists(own))
        .prefetch_related("club")
        .defer("map_data")
        .order_by(
            F("ended_at").desc(nulls_first=True),
            "-is_entered",
            Case(When(status=Tournament.Status.OPEN, then=0), default=1),
            "starts_at",
            "pk",
        )
    )


def for_the_site(reader: Reader) -> QuerySet[Tournament]:
    """Finds the tournaments to list. Of others' open ones, only each organiser's next few show."""
    open_to_all = Tournament.objects.filter(club=None, status=Tournament.Status.OPEN)
    ranked = open_to_all.alias(rank=rank_among_own("organiser", "starts_at", "created_at"))
    own = Q(organiser=reader.pk or 0) | Q(
        pk__in=Entry.objects.filter(user=reader.pk or 0).values("tournament")
    )
    later = ranked.filter(rank__gt=MOST_OF_ONE).values("pk")
    return visible_tournaments(reader).filter(own | ~Q(pk__in=later))


def coming_up(user: User, most: int) -> list[tuple[Tournament, bool]]:
    """Returns the next tournaments that concern the user, each with whether they entered it."""
    if not (has_rows(Membership, user.pk) or has_rows(Entry, user.pk)):
        return []
    own = Entry.objects.filter(user=user, left_at=None)
    entered = own.filter(tournament=OuterRef("pk"))
    played_last_season = own.filter(
        tournament__league=OuterRef("league"), tournament__season=OuterRef("season") - 1
    )
    found = (
        visible_tournaments(user)
        .filter(status=Tournament.Status.OPEN)
        .annotate(is_entered=Exists(entered))
        .filter(Q(is_entered=True) | Q(club__in=clubs_of(user)) | Exists(played_last_season))
        .defer("map_data")
        .order_by("starts_at", "pk")
    )
    return [(each, each.is_entered) for each in found[:most]]
