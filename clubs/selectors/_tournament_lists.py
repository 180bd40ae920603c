"""Tournaments as lists show them."""

from django.db.models import Case, Count, Exists, F, OuterRef, Q, QuerySet, When

from accounts.models import User
from clubs.models import Entry, Tournament
from clubs.selectors._access import Reader, clubs_of
from clubs.selectors._tournaments import visible_tournaments
from games.selectors.fair_lists import MOST_OF_ONE, rank_among_own


def for_listing(tournaments: QuerySet[Tournament], reader: Reader) -> QuerySet[Tournament]:
    """The reader's own, those to enter, those under way, and then the latest to end."""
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
    """Of those that anyone can enter, only each organiser's next few, and the reader's own."""
    open_to_all = Tournament.objects.filter(club=None, status=Tournament.Status.OPEN)
    ranked = open_to_all.alias(rank=rank_among_own("organiser", "starts_at", "created_at"))
    own = Q(organiser=reader.pk or 0) | Q(
        pk__in=Entry.objects.filter(user=reader.pk or 0).values("tournament")
    )
    later = ranked.filter(rank__gt=MOST_OF_ONE).values("pk")
    return visible_tournaments(reader).filter(own | ~Q(pk__in=later))


def coming_up(user: User, most: int) -> list[tuple[Tournament, bool]]:
    """The next to start that they entered, or of their clubs and leagues; and whether they did."""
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
