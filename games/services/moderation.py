"""What a player can do about another: block them, or report them to staff."""

from datetime import timedelta

from django.db import transaction
from django.db.models import Q

from accounts.models import User
from accounts.rate_limits import Limit
from games.engine.errors import Refusal
from games.models import Block, Game, Invitation, Message, Report
from games.models.moderation import MAX_REASON_LENGTH
from games.services.texts import clean_text

_REPORTS = Limit("reports", 10, timedelta(days=1), "You have sent a lot of reports today.")


def blocked_between(one: User, other: User) -> bool:
    either_way = Q(blocker=one, blocked=other) | Q(blocker=other, blocked=one)
    return Block.objects.filter(either_way).exists()


def blocked_ids(user: User) -> set[int]:
    return set(user.blocks.values_list("blocked", flat=True))


@transaction.atomic
def block(user: User, other: User) -> None:
    if user == other:
        raise Refusal("self", "You can't block yourself.")
    Block.objects.get_or_create(blocker=user, blocked=other)
    Invitation.objects.filter(inviter=other, invitee=user).update(declined=True)


def unblock(user: User, other: User) -> None:
    user.blocks.filter(blocked=other).delete()


@transaction.atomic
def report(
    user: User, other: User, reason: str, game: Game | None = None, message: Message | None = None
) -> None:
    """The same report sent twice is kept once."""
    if user == other:
        raise Refusal("self", "You can't report yourself.")
    if not (reason := clean_text(reason, "A report", MAX_REASON_LENGTH)):
        raise Refusal("empty", "Say what happened, so that staff know what to look for.")
    _REPORTS.spend(user.pk)
    Report.objects.get_or_create(
        reporter=user, reported=other, game=game, message=message, reason=reason, closed_at=None
    )
