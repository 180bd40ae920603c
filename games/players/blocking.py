"""What a player can do about another: block them, or report them to staff."""

from datetime import timedelta

from django.db import transaction
from django.db.models import Q

from accounts.models import User
from accounts.rate_limits import Limit
from games.engine.errors import Refusal
from games.lobby import hosting, seating
from games.models import Block, Edition, Game, Invitation, Status
from games.models.moderation import MAX_REASON_LENGTH
from games.models.talk import AnyMessage
from games.play import chat, private_messages
from games.store import access
from games.store.locking import change_each
from games.store.refusals import clean_text
from games.store.table import Table
from languages.messages import Message

REPORTS = Limit("reports", 10, timedelta(days=1), Message("You have sent a lot of reports today."))


def block(user: User, other: User) -> None:
    if user == other:
        raise Refusal("self", "You can't block yourself.")
    with transaction.atomic():
        if not Block.objects.get_or_create(blocker=user, blocked=other)[1]:
            return
        # One by address stays as it is: a change would tell its sender whose address that is.
        by_name = Invitation.objects.filter(address="")
        by_name.filter(inviter=other, invitee=user).update(declined=True)
        by_name.filter(inviter=user, invitee=other, game__status=Status.OPEN).delete()
    private_messages.count_unread_again(user)
    shared = user.seats.filter(game__players__user=other)
    affected = shared.filter(Q(game__ended_at=None) | Q(unread_messages__gt=0))
    change_each(
        affected.values_list("game", flat=True), lambda table: _separate(table, user, other)
    )


def _separate(table: Table, user: User, other: User) -> None:
    mine, theirs = table.player_of(user.pk), table.player_of(other.pk)
    if mine is None or theirs is None:
        return
    if table.game.status == Status.OPEN and table.game.creator_id == user.pk:
        hosting.put_out(table, theirs)
    elif table.game.status == Status.OPEN:  # Nobody is put out of a game but by its host.
        seating.give_up_seat(table, mine)
    elif mine.unread_messages:
        heard = table.game.messages.exclude(author__user__in=access.blocked_ids(user) - {other.pk})
        unread = heard.order_by("-pk").values_list("author", flat=True)[: mine.unread_messages]
        mine.unread_messages = sum(author != theirs.pk for author in unread)
    table.touch()


def unblock(user: User, other: User) -> None:
    user.blocks.filter(blocked=other).delete()


@transaction.atomic
def report(
    user: User,
    other: User,
    reason: str,
    game: Game | None = None,
    message: AnyMessage | None = None,
    edition: Edition | None = None,
) -> None:
    """Reports a player to staff. The same report sent twice is kept once."""
    if user == other:
        raise Refusal("self", "You can't report yourself.")
    if not (reason := clean_text(reason, Message("A report"), MAX_REASON_LENGTH)):
        raise Refusal("empty", "Say what happened, so that staff know what to look for.")
    REPORTS.spend(user)
    about = {"reported": other, "game": game, "edition": edition, **chat.report_fields(message)}
    # Several can be alike, once the editions that they were about are deleted.
    if not user.reports.filter(**about, reason=reason, closed_at=None).exists():
        user.reports.create(**about, reason=reason, edition_name=str(edition or ""))
