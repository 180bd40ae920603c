"""A notice as a short message, if it is still true and wanted, and if now is the time."""

from datetime import timedelta

from django.utils import timezone

from accounts.links import through_sign_in
from accounts.models import MailTopic, Outcome, User
from accounts.outbox import HeldBack
from accounts.text_direction import shortened
from games.lobby.lists import _count_awaited
from games.models import Bulletin, Delivery, Notice
from games.models.notices import _Route
from games.notices import recheck
from games.notices.channel import Channel, Message
from games.notices.routes import sent_alike
from games.notices.text import News, news_of
from games.play.clocks.breaks import Breaks
from games.store import presence
from games.store.table import Table, load_table

_LONGEST_TEXT = 400
_CALLS = (MailTopic.TURN, MailTopic.REMINDER)
_ANSWERED_ON_THE_PAGE = (MailTopic.TURN, MailTopic.OFFER, MailTopic.NEWS)
_LONGEST_LOOK = timedelta(minutes=5)
_NEWS_A_DAY = 6  # about one game, as by mail


def prepare(delivery: Delivery, channel: Channel) -> Message | Outcome:
    if delivery.target.switched_off_at:
        return Outcome.UNWANTED
    if occasion := delivery.data.get("bulletin"):
        return _of_bulletin(delivery, occasion, channel)
    if (notice := delivery.notice) is None:
        return channel.word(delivery)
    if not notice.user.is_active:
        return Outcome.UNWANTED
    notice._route = _Route(delivery.target_id, channel.column)
    table = load_table(notice.game_id)
    if reason := recheck.reason_to_drop(notice, table):
        return reason
    notice.attempts = delivery.attempts
    recheck.wait_for_automatic_turn(notice, table)
    _wait_while_looking(notice, table)
    _wait_past_the_limit(notice)
    _wait_while_asleep(notice.user)
    return _message(notice, table, news_of(notice, table))


def _of_bulletin(delivery: Delivery, occasion: str, channel: Channel) -> Message | Outcome:
    theirs = Bulletin.objects.filter(user=delivery.target.user_id, user__is_active=True)
    bulletin = theirs.filter(occasion=occasion).select_related("user").first()
    if bulletin is None or not bulletin.user._wants(bulletin.topic, by=channel.column):
        return Outcome.UNWANTED
    _wait_while_asleep(bulletin.user)
    return Message(
        headline=bulletin.subject,
        text=bulletin.text,
        link=through_sign_in(bulletin.url),
        game_id=bulletin.delivery_occasion,  # so that on a device it replaces no other
        games_waiting=_count_awaited(bulletin.user_id),
        topic=bulletin.topic,
    )


def _wait_while_looking(notice: Notice, table: Table) -> None:
    """Their next move drops it. Not for long, since a page can be left open on a desk."""
    now = timezone.now()
    latest = notice.created_at + min(_LONGEST_LOOK, table.game.turn_time / 5)
    may_wait = notice.topic in _ANSWERED_ON_THE_PAGE and now < latest
    if may_wait and presence.is_looking(notice.game_id, notice.user_id):
        raise HeldBack(min(now + presence.LASTS, latest))


def _wait_past_the_limit(notice: Notice) -> None:
    if notice.topic != MailTopic.NEWS:
        return
    sent = sent_alike(notice).order_by("-settled_at")
    for earliest in sent.values_list("settled_at", flat=True)[_NEWS_A_DAY - 1 : _NEWS_A_DAY]:
        if earliest and (free_at := earliest + timedelta(days=1)) > timezone.now():
            raise HeldBack(free_at)


def _wait_while_asleep(user: User) -> None:
    now = timezone.now()
    nights = Breaks(user.zone, user.sleep_from, user.sleep_hours)
    if (awake := nights.after(now, timedelta.resolution) - timedelta.resolution) > now:
        raise HeldBack(awake)


def _message(notice: Notice, table: Table, news: News) -> Message:
    text = shortened(" ".join([*filter(None, [news.lead, news.danger]), *news.says]), _LONGEST_TEXT)
    return Message(
        headline=news.headline,
        text=f"{text} Move by {news.deadline}." if news.deadline else text,
        link=news.link,
        game_id=notice.game_id,
        game_name=news.game_name,
        games_waiting=_count_awaited(notice.user_id),
        topic=notice.topic,
        expires_at=table.game.deadline if notice.topic in _CALLS else None,
    )
