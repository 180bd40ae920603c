"""Stores what an ended game changes: results, careers, ratings and head-to-head counts."""

from collections.abc import Sequence
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import Count

from accounts.models import User
from games.models import Game, Player, Result, Rivalry, Unrated
from games.models.game import RATED_GAMES_A_DAY
from games.ratings.placing import unrate
from games.ratings.rebuilding import rebuild_totals
from games.ratings.totals import Person, Totals, lock_careers, people_in, those_counted, those_rated

_BATCH = 2000


def enter(game: Game, players: Sequence[Player]) -> None:
    """Stores a game's results.

    Call it in the transaction that ends the game, so it happens once.
    """
    if game.started_at is None or game.ended_at is None:
        return
    people = [
        Person(
            p.user.pk,
            p.user.is_guest or p.is_companion,
            p.seat,
            p.place,
            p.outcome,
            p.left_out,
            p.out_because,
            p.deserted,
        )
        for p in players
        if p.user
    ]
    totals = _locked_totals(game, people)
    # Counted under the careers' locks, so that games which end together can't all be the fifth.
    if game.rated and game.counts_only_play and _have_met_enough(people, game.ended_at):
        unrate(game, Unrated.DAILY_LIMIT)
    if game.rated:
        # Two games that end together may get the locks in either order. A rebuild goes by
        # `ended_at`, so that has to tell the order in which they were rated.
        for career in totals.careers.values():
            if career.last_rated_at:
                game.ended_at = max(game.ended_at, career.last_rated_at + timedelta(microseconds=1))
    _save(totals, totals.enter(game, people))


@transaction.atomic
def transfer_results(guest: User, user: User) -> None:
    """Moves a guest's results to the user who has taken over their seats."""
    for result in guest.results.filter(game__players__user=user).exclude(game__players__user=guest):
        people = people_in([result.game_id])[result.game_id]
        totals = _locked_totals(result.game, people)
        _save(totals, totals.enter(result.game, people, only=user.pk))
        result.delete()


@transaction.atomic
def enter_former_guest(user: User) -> None:
    """Adds the games that a new member ended as a guest to their career."""
    for result in user.results.select_related("game"):
        people = people_in([result.game_id])[result.game_id]
        totals = _locked_totals(result.game, people)
        totals.enter(result.game, people, only=user.pk)
        _save(totals, [])


def rebuild() -> int:
    """Rebuilds the totals from every ended game, and says how many games those are."""
    return rebuild_totals(_BATCH)


def _have_met_enough(people: Sequence[Person], now: datetime) -> bool:
    ids = [person.user_id for person in those_rated(people)]
    lately = Result.objects.filter(
        user__in=ids, rating__isnull=False, ended_at__gt=now - timedelta(days=1)
    )
    together = lately.values("game").annotate(met=Count("pk")).filter(met=len(ids))
    return together.count() >= RATED_GAMES_A_DAY


def _locked_totals(game: Game, people: Sequence[Person]) -> Totals:
    ids = [person.user_id for person in those_counted(game, people)]
    return Totals(lock_careers(ids), Rivalry.objects.filter(user__in=ids, opponent__in=ids))


def _save(totals: Totals, results: list[Result]) -> None:
    Result.objects.bulk_create(results)
    for row in (*totals.careers.values(), *totals.rivalries.values()):
        row.save()
