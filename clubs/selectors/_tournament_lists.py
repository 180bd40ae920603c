"""Tournaments as lists show them."""

from django.db.models import Case, Count, Exists, F, OuterRef, QuerySet, When

from clubs.models import Entry, Tournament
from clubs.selectors._access import Reader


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
