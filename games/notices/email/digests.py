"""Collects notices into one mail a day, for players who chose that."""

import logging
from datetime import UTC, datetime, time, timedelta

from django.db import DatabaseError
from django.utils import timezone

from accounts.mail.compose import Mail
from accounts.models import MailChoice, MailTopic, SendStatus, User
from games.models import Digest, Game, Notice
from games.notices import recheck
from games.notices.email.compose import digest_mail
from games.notices.text import NoticeText, text_of_notice
from games.store.table import load_table

logger = logging.getLogger(__name__)

_DEFAULT_HOUR = 8
# A digest takes no more notices shortly before it is due, or one could join after it was read.
_CLOSES_BEFORE = timedelta(minutes=1)


def hand_to_digest(notice: Notice, game: Game) -> bool:
    """Adds the notice to a digest if the player chose that and would still have time to move."""
    user = notice.user
    if user.mail_choice(MailTopic(notice.topic)) != MailChoice.DIGEST:
        return False
    morning = next_morning(user)
    on_the_clock = notice.topic in (MailTopic.TURN, MailTopic.REMINDER)
    if on_the_clock and game.reserve_from and game.reserve_from - morning < game.turn_time / 5:
        return False
    digest, _ = Digest.objects.get_or_create(
        user=user, morning=morning, defaults={"due_at": morning}
    )
    Notice.objects.filter(pk=notice.pk).update(digest=digest)
    return True


def prepare_digest(digest: Digest) -> Mail | SendStatus:
    if not recheck.can_be_mailed(digest.user):
        return SendStatus.UNWANTED
    latest: dict[tuple[str, int, str, int], NoticeText] = {}
    for notice in digest.notices.select_related("user").order_by("pk"):
        if notice_text := _text_if_true(notice):
            # A reminder repeats the turn's mail, so it takes its place.
            topic = MailTopic.TURN if notice.topic == MailTopic.REMINDER else notice.topic
            writer = notice.occasion if topic == MailTopic.MESSAGE else 0  # each has one notice
            latest[notice.game_id, notice.seat_user_id, topic, writer] = notice_text
    turns_first = sorted(latest.values(), key=lambda notice_text: not notice_text.deadline)
    return digest_mail(digest, turns_first) if turns_first else SendStatus.STALE


def _text_if_true(notice: Notice) -> NoticeText | None:
    try:
        table = load_table(notice.game_id)
        return None if recheck.reason_to_drop(notice, table) else text_of_notice(notice, table)
    except DatabaseError:
        raise
    except Exception:
        # One unreadable game must not keep back the notices of the others.
        logger.exception("game=%s: left out of a digest", notice.game_id)
        return None


def next_morning(user: User, after: datetime | None = None) -> datetime:
    hour = (user.sleep_from + user.sleep_hours) % 24 if user.sleep_hours else _DEFAULT_HOUR
    soonest = (after or timezone.now()) + _CLOSES_BEFORE
    today = soonest.astimezone(user.zone).date()
    mornings = (
        datetime.combine(day, time(hour), user.zone).astimezone(UTC)
        for day in (today, today + timedelta(days=1))
    )
    return next(morning for morning in mornings if morning > soonest)
