"""Takes each tournament from its start date to its result, as a background job."""

import logging
from datetime import timedelta

from django.db import InterfaceError, OperationalError
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from clubs.locking import locked_tournament
from clubs.models import Fixture, Tournament
from clubs.tournaments import draw, fixtures, leavers, seasons
from clubs.tournaments.queries import leavers_still_seated
from clubs.tournaments.standings import standings
from games.lobby import arranged
from games.models import Game, Status

logger = logging.getLogger(__name__)

_SECONDS_EACH = 1  # of making games, before the next tournament has its turn
_RETRY_AFTER = timedelta(minutes=1)
_Status = Tournament.Status


def run_tournaments() -> int:
    """Advances each due tournament, and returns how many still have games to be made."""
    if not Tournament.objects.filter(due_at__lte=timezone.now()).exists():
        return 0  # at a tenth of the cost of `_due`
    busy = 0
    for pk in list(_due().values_list("pk", flat=True)):
        try:
            busy += _advance(pk)
        except (InterfaceError, OperationalError):
            raise  # the database's fault and not this tournament's
        except Exception:
            logger.exception("tournament=%s failed, and will be tried again", pk)
            failed = Tournament.objects.filter(pk=pk, due_at__isnull=False)
            failed.update(due_at=timezone.now() + _RETRY_AFTER)
    return busy


def _due() -> QuerySet[Tournament]:
    """Finds those that need work. A running one is found by its games, so no move writes to it."""
    own = {"pool__tournament": OuterRef("pk")}
    return Tournament.objects.filter(
        ~Q(status=_Status.RUNNING)
        | ~Exists(_awaited().filter(**own))
        | Exists(Fixture.objects.filter(game=None, **own))
        | Exists(leavers_still_seated().filter(tournament=OuterRef("pk"))),
        due_at__lte=timezone.now(),
    ).order_by("due_at")


def _awaited() -> QuerySet[Fixture]:
    return Fixture.objects.filter(Q(game=None) | Q(game__status=Status.RUNNING))


def _advance(tournament_id: str) -> bool:
    with locked_tournament(tournament_id) as tournament:
        if tournament.status == _Status.OPEN:
            _advance_open(tournament)
        elif not tournament.is_over:
            fixtures.drop_overdue(tournament)
            if tournament.status == _Status.RUNNING:
                _advance_running(tournament)
    if tournament.status == _Status.CANCELLED:
        arranged.call_off(Game.objects.filter(group=tournament.group))
        Tournament.objects.filter(pk=tournament_id).update(due_at=None)
    if tournament.status not in (_Status.STARTING, _Status.RUNNING):
        return False
    try:
        return fixtures.make_games(tournament_id, _SECONDS_EACH)
    finally:
        leavers.resign_their_games(tournament)


def _advance_open(tournament: Tournament) -> None:
    if timezone.now() < tournament.starts_at:
        seasons.give_last_call(tournament)
    elif not draw.draw_pools(tournament):
        seasons.call_off(tournament, Tournament.CalledOff.TOO_FEW)


def _advance_running(tournament: Tournament) -> None:
    if _awaited().filter(pool__tournament=tournament).exists():
        return
    if tournament.has_final and not tournament.pools.filter(is_final=True).exists():
        if draw.draw_final(tournament, standings(tournament)):
            return
        tournament.has_final = False
    seasons.finish(tournament)
