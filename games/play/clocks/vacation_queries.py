"""Finds the vacations that stop a game's clock."""

from collections.abc import Iterable
from datetime import datetime

from django.db import connection
from django.utils import timezone

from games.models import Game, Player, Vacation
from games.store.raw_sql import columns, fetch, instance, marks_for

Booked = dict[int | None, list[tuple[datetime, datetime]]]


def spans_by_user(game: Game, *players: Player | None) -> Booked:
    """Gives the vacations that can stop these players' clocks, from the turn under way on."""
    booked: Booked = {}
    users = [player.keeper_id for player in players if player and player.keeper_id]
    if game.allows_absence and users and not game.stops_at:
        since = game.clock_started or timezone.now()
        # Asked at the end of every turn, where the ORM's 1 ms is a tenth of the move.
        statement = f"""
            SELECT {columns(Vacation)} FROM games_vacation
            WHERE user_id IN ({marks_for(users)}) AND ends > %s ORDER BY starts
        """
        for row in fetch(statement, [*users, connection.ops.adapt_datetimefield_value(since)]):
            vacation = instance(Vacation, row)
            booked.setdefault(vacation.user_id, []).append((vacation.starts, vacation.ends))
    return booked


def holding_up(movers: Iterable[Player]) -> dict[str, Vacation]:
    """Gives, by game, the vacation that stops its clock now or before the turn ends."""
    stretched = [(mover, ends) for mover in movers if (ends := _stretched_deadline(mover))]
    if not stretched:  # even a query that is never sent costs a twentieth of a move
        return {}
    booked = Vacation.objects.filter(
        user__in=[mover.keeper_id for mover, _ in stretched], ends__gt=timezone.now()
    )
    return {
        mover.game_id: vacation
        for vacation in booked.order_by("-starts")
        for mover, deadline in stretched
        if vacation.user_id == mover.keeper_id and vacation.starts < deadline
    }


def _stretched_deadline(mover: Player) -> datetime | None:
    """Gives the deadline if a break has put it off. Otherwise None spares the page a query."""
    game = mover.game
    if game.autopilot or game.stops_at or game.clock_started is None or game.deadline is None:
        return None
    unbroken = game.clock_started + game.turn_time - game.clock_spent + mover.reserve
    return game.deadline if game.deadline > unbroken else None
