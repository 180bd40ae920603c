"""Turns a notice into a short message, if it is still true and wanted, and now is the time."""

from datetime import timedelta

from django.utils import timezone

from accounts.links import through_sign_in
from accounts.models import MailTopic, SendStatus, User
from accounts.outbox import HeldBack
from accounts.text_direction import shortened
from games.lobby.lists import count_awaited
from games.models import Delivery, GeneralNotice, Notice
from games.models.notices import Route
from games.notices import recheck
from games.notices.channel import Channel, ShortText
from games.notices.reader import writing_to
from games.notices.recheck import sent_alike
from games.notices.text import NoticeText, text_of_notice
from games.play.clocks.breaks import Breaks
from games.store import presence
from games.store.table import Table, load_table
from languages.messages import t

_LONGEST_TEXT = 400
_CALLS = (MailTopic.TURN, MailTopic.REMINDER)
_ANSWERED_ON_THE_PAGE = (MailTopic.TURN, MailTopic.OFFER, MailTopic.MESSAGE, MailTopic.NEWS)
LONGEST_LOOK = timedelta(minutes=5)
_OTHER_NEWS_A_DAY = 6  # about one game, as by mail


def prepare(delivery: Delivery, channel: Channel) -> ShortText | SendStatus:
    if delivery.target.switched_off_at:
        return SendStatus.UNWANTED
    owner = delivery.target.owner
    assert owner
    with writing_to(owner):
        return _prepare(delivery, channel)


def _prepare(delivery: Delivery, channel: Channel) -> ShortText | SendStatus:
    if occasion := delivery.data.get("bulletin"):
        return _of_general_notice(delivery, occasion, channel)
    if (notice := delivery.notice) is None:
        return channel.text_of(delivery)
    if not notice.user.is_active:
        return SendStatus.UNWANTED
    notice.route = Route(delivery.target_id, channel.column)
    table = load_table(notice.game_id)
    recheck.wait_for_open_page(notice, table)
    if reason := recheck.reason_to_drop(notice, table):
        return reason
    notice.attempts = delivery.attempts
    recheck.wait_for_automatic_turn(notice, table)
    _wait_while_on_the_page(notice, table)
    _wait_past_the_limit(notice)
    _wait_while_asleep(notice.user)
    return short_text_of(notice, table, text_of_notice(notice, table))


def _of_general_notice(
    delivery: Delivery, occasion: str, channel: Channel
) -> ShortText | SendStatus:
    theirs = GeneralNotice.objects.filter(user=delivery.target.user_id, user__is_active=True)
    general_notice = theirs.filter(occasion=occasion).select_related("user").first()
    if general_notice is None or not general_notice.user.wants(
        general_notice.topic, by=channel.column
    ):
        return SendStatus.UNWANTED
    _wait_while_asleep(general_notice.user)
    return ShortText(
        headline=general_notice.subject,
        text=general_notice.text,
        link=through_sign_in(general_notice.url),
        game_id=general_notice.delivery_occasion,  # so that on a device it replaces no other
        games_waiting=count_awaited(general_notice.user_id),
        topic=general_notice.topic,
    )


def _wait_while_on_the_page(notice: Notice, table: Table) -> None:
    """Holds the notice back while the player has the game open, since their move drops it.

    The wait is short, because a page can be left open on a desk.
    """
    now = timezone.now()
    latest = notice.created_at + min(LONGEST_LOOK, table.game.turn_time / 5)
    may_wait = notice.topic in _ANSWERED_ON_THE_PAGE and now < latest
    if may_wait and presence.is_looking(notice.game, notice.user_id):
        raise HeldBack(min(now + presence.LASTS, latest))


def _wait_past_the_limit(notice: Notice) -> None:
    if notice.topic != MailTopic.NEWS:
        return
    sent = sent_alike(notice).order_by("-settled_at")
    for earliest in sent.values_list("settled_at", flat=True)[
        _OTHER_NEWS_A_DAY - 1 : _OTHER_NEWS_A_DAY
    ]:
        if earliest and (free_at := earliest + timedelta(days=1)) > timezone.now():
            raise HeldBack(free_at)


def _wait_while_asleep(user: User) -> None:
    now = timezone.now()
    nights = Breaks(user.zone, user.sleep_from, user.sleep_hours)
    if (awake := nights.after(now, timedelta.resolution) - timedelta.resolution) > now:
        raise HeldBack(awake)


def short_text_of(notice: Notice, table: Table, notice_text: NoticeText) -> ShortText:
    text = shortened(
        " ".join([*filter(None, [notice_text.lead, notice_text.danger]), *notice_text.says]),
        _LONGEST_TEXT,
    )
    if notice_text.deadline:
        text += " " + t("Move by {time}.", time=notice_text.deadline)
    return ShortText(
        headline=notice_text.headline,
        text=text,
        link=notice_text.link,
        game_id=notice.game_id,
        game_name=notice_text.game_name,
        games_waiting=count_awaited(notice.user_id),
        topic=notice.topic,
        expires_at=table.game.deadline if notice.topic in _CALLS else None,
    )
