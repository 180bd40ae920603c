"""What an app above reads of the games that it arranged."""

from django.db.models import QuerySet

from games.models import Game


def games_of(audience: str) -> QuerySet[Game]:
    """The started ones, newest first. The caller checks that the reader is in the audience."""
    games = Game.objects.filter(audience=audience, started_at__isnull=False).exclude(audience="")
    return games.order_by("-started_at", "pk")
