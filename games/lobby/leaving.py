"""Takes someone out of their games, as when their account is deleted or suspended."""

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from accounts.models import User
from games.lobby import seating
from games.models import Game, Invitation, Player, Status
from games.play import endings, moves, turns
from games.store.locking import change_each, locked, one_by_one, seated
from games.store.seats import games_of, kept_seats, live_seats
from games.store.table import Table
from games.store.unreadable import unless_damaged


def leave_all_games(user: User) -> None:
    """Gives up seats in games not started, and resigns the rest once their setup is over."""

    def withdraw_invitations(table: Table) -> None:
        table.game.invitations.filter(inviter=user).delete()
        table.touch()

    sent = Invitation.objects.filter(inviter=user, game__status=Status.OPEN)
    change_each(set(sent.values_list("game", flat=True)), withdraw_invitations)
    leave_each(live_seats(user), user, withdrew=False)


def leave_each(seats: QuerySet[Player], user: User, withdrew: bool) -> None:
    for game_id in one_by_one(games_of(seats)):
        if not unless_damaged(game_id, lambda pk: _leave(pk, user, withdrew)):
            _leave_once_mended(game_id, user, withdrew)


def _leave(game_id: str, user: User, withdrew: bool) -> Table:
    with locked(game_id) as table:
        theirs = [each for each in table.kept_by(user.pk) if each.is_in]
        if not theirs or table.game.is_over:
            return table
        if not table.has_started:
            seating.give_up_seat(table, seated(table, user))
            return table
        for player in theirs:
            player.leaving, player.withdrew = True, withdrew
            if table.game.group:  # During setup the resignation waits, but their place shouldn't.
                endings.mark_left(table, player)
        if all(each.leaving for each in table.players if each.is_in):
            endings.abandon(table)  # or the order of their seats would pick a winner
        if (mover := table.mover) and mover in theirs:
            turns.assign_turn(table.game, mover)
        moves.resign_leavers(table)
    return table


@transaction.atomic
def _leave_once_mended(game_id: str, user: User, withdrew: bool) -> None:
    """Marks the user as leaving a damaged game.

    The sweep shows the game to staff, and resigns the seat as soon as it can read it.
    """
    Game.objects.filter(pk=game_id, ended_at=None).update(due_at=timezone.now())
    kept_seats(user.pk).filter(game=game_id).update(leaving=True, withdrew=withdrew)
