"""Works out from a club's games how its members have fared against each other."""

from collections.abc import Sequence
from typing import NamedTuple

from django.db.models import Count, Exists, F, OuterRef, Q

from accounts.models import User
from clubs.models import Club
from games.models import Cause, Outcome, Player, Status
from games.models.game import ONLY_PLAY_COUNTS_FROM


class Line(NamedTuple):
    rank: int
    user_id: int
    games: int
    won: int
    ahead: int  # of so many opponents, in all their games
    behind: int


def results_of(club: Club) -> list[Line]:
    """Ranks the members who have finished one of its games without a bot, in two queries."""
    with_bot = Player.objects.filter(game=OuterRef("game"), user=None)
    older_rules = Q(game__rating_rules__lt=ONLY_PLAY_COUNTS_FROM)
    rival_counts = older_rules | Q(game__players__left_out=False)
    rival_counts &= Q(game__players__user__owner=None)
    seats = Player.objects.filter(
        Q(game__status=Status.FINISHED) | Q(game__cause=Cause.TIME_UP),
        older_rules | Q(left_out=False),
        ~Exists(with_bot),
        game__audience=club.audience,
        place__isnull=False,
    )
    totals = seats.values_list("user").annotate(
        games=Count("pk", distinct=True),
        won=Count("pk", distinct=True, filter=Q(outcome=Outcome.WON)),
        ahead=Count("game__players", filter=rival_counts & Q(game__players__place__gt=F("place"))),
        behind=Count("game__players", filter=rival_counts & Q(game__players__place__lt=F("place"))),
    )
    members = User.objects.filter(memberships__club=club).values_list("pk", "username")
    names = dict(members)
    lines = [Line(0, pk, *figures) for pk, *figures in totals if pk in names]
    lines.sort(key=lambda line: (_merit(line), names[line.user_id].casefold()))
    ranks: dict[tuple[int, int], int] = {}
    return [
        line._replace(rank=ranks.setdefault(_merit(line), number))
        for number, line in enumerate(lines, 1)
    ]


def with_users(lines: Sequence[Line]) -> list[tuple[Line, User]]:
    users = User.objects.only(
        "username", "is_guest", "is_named", "deleted_at", "owner", "companion_name"
    )
    by_id = users.in_bulk([line.user_id for line in lines])
    return [(line, by_id[line.user_id]) for line in lines]


def _merit(line: Line) -> tuple[int, int]:
    return -line.won, line.behind - line.ahead
