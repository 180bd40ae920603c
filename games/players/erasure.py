"""Deletes an account. The log names seats, so the other players' games stay whole."""

from django.db import transaction
from django.db.models import Q

from accounts.erasure import blank_account
from accounts.locks import lock_accounts
from accounts.models import User
from games.history.uploads import discard
from games.lobby.leaving import leave_all_games
from games.models import Block, Game, Invitation, Message, Player, PrivateMessage, Report, Target
from games.models.extensions import account_erased
from games.play.private_messages import count_unread_again
from games.store.locking import change_each, refresh_pages
from games.store.seat_notices import SeatNotice, SeatNoticeKind, keep, seat_notices_of
from games.store.seats import with_companions
from games.store.table import Table


def delete_account(user: User) -> None:
    discard(user.records.all())
    with transaction.atomic():
        lock_accounts(user)
        account_erased.send(User, user=user)
        theirs = with_companions(user.pk)
        refresh_pages(Game.objects.filter(players__user__in=theirs))
        said = Message.objects.filter(Q(author__user__in=theirs) | Q(former_author__in=theirs))
        said.update(text="")
        PrivateMessage.objects.filter(writer__in=theirs).update(text="")
        Report.objects.filter(reported=user).update(deleted_text="", edition_name="")
        Block.objects.filter(Q(blocker=user) | Q(blocked=user)).delete()
        seats = Player.objects.filter(user__in=theirs)
        seats.update(notes="", seat_notices=[], plan=[], plan_stop={})
        Invitation.objects.filter(inviter=user).exclude(address="").delete()
        # One to their address waits on as a stranger's: a change would tell whose address it was.
        user.invitations.exclude(address="").update(invitee=None)
        user.invitations.update(declined=True)
        user.reviews.update(asked_by=None)
        user.trials.update(asked_by=None)
        for belongings in (user.vacations, user.editions, user.api_tokens, user.lost_seats):
            belongings.all().delete()
        user.general_notices.all().delete()
        Target.objects.filter(Q(user=user) | Q(added_by=user)).delete()
        blank_account(user)
    leave_all_games(user)
    count_unread_again(user)
    _forget_vacations(user)


def _forget_vacations(user: User) -> None:
    """Removes the dates of the user's vacations from their opponents' seat notices."""

    def is_theirs(seat_notice: SeatNotice) -> bool:
        return seat_notice.kind == SeatNoticeKind.VACATION and seat_notice.by == user.pk

    def forget(table: Table) -> None:
        for player in table.players:
            keep(player, (each for each in seat_notices_of(player) if not is_theirs(each)))

    told = Player.objects.filter(
        game__players__user__in=with_companions(user.pk),
        seat_notices__icontains=SeatNoticeKind.VACATION.value,
    )
    change_each(told.values_list("game", flat=True).distinct(), forget)
