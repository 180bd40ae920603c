"""Reads the figures for profiles and the ladder."""

from dataclasses import dataclass
from datetime import timedelta
from typing import Any, NamedTuple

from django.db.models import F, Q, QuerySet, Sum

from accounts.models import User
from accounts.names import user_known_as
from games.drawing.charts import Chart, Series, line_chart
from games.models import Career, Rivalry, Status
from languages.messages import t

_RECENT_GAMES = 100
_RIVALS_SHOWN = 10
_RUNNING_SHOWN = 2


@dataclass(frozen=True)
class Profile:
    career: Career
    rank: int | None
    turns_played: int
    missed_turns: int
    time_to_move: timedelta | None
    rating_chart: Chart | None
    rivals: list[dict[str, Any]]
    running: list[str]  # ids of games
    recent_games = _RECENT_GAMES  # which the clock's figures cover


class LadderRow(NamedTuple):
    rank: int
    name: str
    rating: int
    games: int
    wins: int


def member_called(name: str) -> User | None:
    """Finds a member by name. Guests and deleted accounts are never found."""
    user = user_known_as(name)
    return user if user and not user.is_guest and not user.deleted_at else None


def ladder() -> QuerySet[Career]:
    # Leaving out the few who are suspended or deleted is quicker than joining all the rest.
    gone = User.objects.filter(is_active=False, is_guest=False)
    rated = Career.objects.filter(rating__isnull=False).exclude(pk__in=gone)
    return rated.order_by("-rating", "pk")


def ladder_rows(user_ids: list[int], first_rank: int) -> list[LadderRow]:
    rows = Career.objects.filter(pk__in=user_ids).order_by("-rating", "pk")
    fields = rows.values_list("user__username", "rating", "rated_games", "rated_wins")
    return [
        LadderRow(rank, name, round(rating or 0), games, wins)
        for rank, (name, rating, games, wins) in enumerate(fields, start=first_rank)
    ]


def rank_of(career: Career) -> int | None:
    if career.rating is None or not career.user.is_active:
        return None
    above = Q(rating__gt=career.rating) | Q(pk__lt=career.pk)
    return ladder().filter(above, rating__gte=career.rating).count() + 1


def career_of(user: User) -> Career:
    career = Career.objects.filter(pk=user.pk).first() or Career()
    career.user = user
    return career


def profile_of(user: User, viewer_id: int | None) -> Profile:
    career = career_of(user)
    clock = user.seats.order_by("-pk")[:_RECENT_GAMES].aggregate(
        turns=Sum("turns_played", default=0),
        missed=Sum("missed_turns", default=0),
        time=Sum("time_played"),
    )
    seats = user.seats.filter(place=None, game__status=Status.RUNNING, game__is_public=True)
    running = seats.order_by("-game__started_at").values_list("game", flat=True)
    return Profile(
        career=career,
        rank=rank_of(career),
        turns_played=clock["turns"],
        missed_turns=clock["missed"],
        time_to_move=clock["time"] / clock["turns"] if clock["turns"] else None,
        rating_chart=_rating_chart(career),
        rivals=_rivals(user, viewer_id),
        running=list(running[:_RUNNING_SHOWN]),
    )


def _rating_chart(career: Career) -> Chart | None:
    rated = career.user.results.filter(rating__isnull=False).order_by("-ended_at")
    latest: list[Any] = list(rated.values_list("rating", "rating_change")[:_RECENT_GAMES])
    if not latest:
        return None
    oldest, its_change = latest[-1]
    ratings = [oldest - its_change, *(rating for rating, _ in reversed(latest))]
    points = list(enumerate(map(round, ratings), start=career.rated_games - len(latest)))
    series = [Series(career.user.username, points)]
    return line_chart(t("Rating"), t("Rated games"), series, width=400, from_zero=False)


def _rivals(user: User, viewer_id: int | None) -> list[dict[str, Any]]:
    """Lists the user's opponents: the viewer first, then those met most.

    Games by invitation count only for their players.
    """
    rows = Rivalry.objects.filter(user=user)
    if viewer_id != user.pk:
        rows = rows.filter(Q(is_public=True) | Q(opponent=viewer_id or 0))
    # Twice as many, since an opponent can have two rows.
    most_met = rows.order_by("-games").values_list("opponent", flat=True)[: 2 * _RIVALS_SHOWN]
    totals = (
        rows.filter(opponent__in=[viewer_id or 0, *most_met], opponent__deleted_at=None)
        .values("opponent", name=F("opponent__username"))
        .annotate(met=Sum("games"), wins=Sum("ahead"), losses=Sum("behind"))
    )
    ranked = sorted(
        totals, key=lambda row: (row["opponent"] != viewer_id, -row["met"], row["name"])
    )
    return [dict(row) for row in ranked[:_RIVALS_SHOWN]]
