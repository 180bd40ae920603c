"""What the games do when something happens to an account."""

from collections.abc import Sequence

from django.db.models import F, Q
from django.utils import timezone

from accounts.locks import Rows
from accounts.models import MailTopic, SendStatus, User
from games.models import Career, Game, Target
from games.store.locking import refresh_pages


def rows_of(user_ids: Sequence[int]) -> list[Rows]:
    """Lists the rows to lock along with these accounts.

    A guest's results go into the careers of all who played with them.
    """
    as_guests = Game.objects.filter(players__user__in=user_ids, players__user__is_guest=True)
    return [
        Game.objects.filter(players__user__in=user_ids),
        Game.objects.filter(players__user__owner__in=user_ids),
        User.objects.filter(owner__in=user_ids),
        Career.objects.filter(user__in=user_ids),
        Career.objects.filter(user__seats__game__in=as_guests),
        Target.objects.filter(Q(user__in=user_ids) | Q(added_by__in=user_ids)),
    ]


def revoke_tokens(user: User, **_: object) -> None:
    user.api_tokens.all().delete()


def show_new_name(user: User, **_: object) -> None:
    refresh_pages(Game.objects.filter(players__user=user))


def send_what_still_waits(user: User, **_: object) -> None:
    """Queues again the mail that had nowhere to go. Its recheck drops what is no longer true."""
    user.notices.filter(
        outcome__in=[SendStatus.REFUSED, SendStatus.UNWANTED, SendStatus.FAILED],
        topic__in=[MailTopic.TURN, MailTopic.OFFER, MailTopic.INVITATION],
        game__ended_at=None,
        seq=F("game__turn_seq"),
    ).update(due_at=timezone.now(), outcome="", settled_at=None, attempts=0)
