"""Decides whether a notice's mail goes now, later or never, given its other deliveries.

In any doubt it goes now: being called twice is better than not at all.
"""

from datetime import datetime, timedelta

from django.utils import timezone

from accounts.models import MailTopic, SendStatus
from accounts.outbox import HeldBack
from games.models import Delivery, Game, GeneralNotice, Notice
from games.notices.fan_out import fan_out
from games.notices.recheck import alike, seat_notices_to_send
from games.play.seat_notice_text import asks_for_answer
from games.store.table import Table

# By now the player has let one call pass, so every way is tried.
_NEVER_WAIT = (MailTopic.REMINDER, MailTopic.MISSED)
_AWAIT_AN_ANSWER = (MailTopic.TURN, MailTopic.OFFER, MailTopic.INVITATION)
_SHARE_OF_THE_CLOCK = 1 / 5
LONGEST_WAIT = timedelta(hours=4)
_CHECK_AGAIN = timedelta(seconds=5)
_JOB_IS_STUCK_AFTER = timedelta(minutes=2)


def is_told_elsewhere(notice: Notice, table: Table) -> bool:
    """Says whether push or chat made the mail needless.

    Raises HeldBack if it is too early to say.
    """
    if not notice.user.mail_waits or notice.topic in _NEVER_WAIT:
        return False
    if not notice.is_fanned_out:
        fan_out([notice])
    deliveries = list(notice.deliveries.select_related("target"))
    if deliveries and notice.topic == MailTopic.OFFER:  # One message lists all that then waited.
        later = Delivery.objects.filter(notice__in=alike(notice), outcome=SendStatus.SENT)
        deliveries += later.filter(first_tried_at__gt=notice.created_at)
    now, latest = timezone.now(), _latest(notice, table.game)
    if sent := [each.settled_at or now for each in deliveries if each.outcome == SendStatus.SENT]:
        if not _awaits_an_answer(notice, table):
            return True
        wait = min(table.game.turn_time * _SHARE_OF_THE_CLOCK, LONGEST_WAIT)
        until = min(min(sent) + wait, latest)
    else:
        check_times = [at + _CHECK_AGAIN for each in deliveries if (at := _expected_at(each, now))]
        until = min((at for at in check_times if at <= latest), default=now)
    if until > now:
        raise HeldBack(until)
    return False


def general_notice_is_told_elsewhere(general_notice: GeneralNotice) -> bool:
    """Is `is_told_elsewhere` for a general notice. One that asks for an answer is always mailed."""
    if not general_notice.user.mail_waits or general_notice.topic in _AWAIT_AN_ANSWER:
        return False
    theirs = Delivery.objects.filter(target__user=general_notice.user_id).select_related("target")
    deliveries = list(theirs.filter(occasion=general_notice.delivery_occasion))
    if any(each.outcome == SendStatus.SENT for each in deliveries):
        return True
    now, latest = timezone.now(), general_notice.created_at + timedelta(days=1)
    check_times = [at + _CHECK_AGAIN for each in deliveries if (at := _expected_at(each, now))]
    if check_times and min(check_times) <= latest:
        raise HeldBack(min(check_times))
    return False


def _awaits_an_answer(notice: Notice, table: Table) -> bool:
    if notice.topic == MailTopic.NEWS and (player := table.player_of(notice.seat_user_id)):
        return asks_for_answer(seat_notices_to_send(notice, table, player))
    return notice.topic in _AWAIT_AN_ANSWER


def _latest(notice: Notice, game: Game) -> datetime:
    """Returns the latest time to mail, which leaves the reader half of a turn's time."""
    if notice.topic == MailTopic.TURN and game.reserve_from:
        return min(game.reserve_from - game.turn_time / 2, notice.created_at + timedelta(days=1))
    return notice.created_at + timedelta(days=1)


def _expected_at(delivery: Delivery, now: datetime) -> datetime | None:
    """Returns when the delivery should go out, or None if it can't be counted on."""
    if delivery.due_at is None or delivery.last_error or delivery.target.failures:
        return None
    if delivery.attempts:  # It is being sent, unless its worker has died.
        since = delivery.first_tried_at or now
        return now if now - since < _JOB_IS_STUCK_AFTER else None
    return max(delivery.due_at, now) if now - delivery.due_at < _JOB_IS_STUCK_AFTER else None
