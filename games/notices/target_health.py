"""Tests a target, records how it answers, and rests or gives up one that fails."""

from datetime import timedelta

from django.conf import settings
from django.db import transaction
from django.utils import timezone

from accounts.links import site_link
from accounts.models import User
from accounts.outbox import back_off, reason
from accounts.rate_limits import Limit
from games.lobby.lists import count_awaited
from games.models import Target
from games.notices.channel import Channel, Failure, Gone, Post, Retry, ShortText
from games.notices.reach import warn_if_last
from games.notices.reader import writing_to
from games.notices.registry import by_name
from games.notices.status import status_of
from languages.messages import Message, t
from languages.stored import stored

TESTS = Limit(
    "channel-tests", 10, timedelta(hours=1), Message("You have sent several tests already.")
)

# Both, so that neither a burst of notices nor an hour's outage costs anyone a target.
GIVE_UP_FAILURES = 10
GIVE_UP_AFTER = timedelta(days=1)
_LONGEST_ASKED_REST = timedelta(hours=1)


def note_success(target: Target) -> None:
    Target.objects.filter(pk=target.pk).update(
        last_sent_at=timezone.now(),
        failures=0,
        failing_since=None,
        last_error="",
        failure=None,
        resting_until=None,
    )


def note_failure(channel: Channel, target: Target, failure: Failure) -> None:
    now = timezone.now()
    failures, since = target.failures + 1, target.failing_since or now
    rest = timedelta(0)
    if isinstance(failure, Retry):
        rest = max(back_off(failures), min(failure.after or rest, _LONGEST_ASKED_REST))
    Target.objects.filter(pk=target.pk).update(
        failures=failures,
        failing_since=since,
        last_error=reason(failure),
        failure=stored(failure.reason),
        resting_until=now + rest,
    )
    is_hopeless = failures >= GIVE_UP_FAILURES and now - since >= GIVE_UP_AFTER
    # If it fails for everyone the fault is the site's, and must not cost them all their targets.
    if isinstance(failure, Gone) or (is_hopeless and not status_of(channel).is_down):
        with transaction.atomic():
            channel.give_up(target, failure.reason)
            warn_if_last(target)


def targets_of(user: User) -> list[Target]:
    """Returns the user's targets that are switched on, the working ones first."""
    live = user.targets.filter(channel__in=by_name(), switched_off_at=None)
    return list(live.order_by("failures", "pk"))


def send_test(target: Target, tester: User, greeting: Post | None = None) -> str:
    """Sends a test, and returns what went wrong or "". The target need not be saved yet."""
    channel = by_name()[target.channel]
    with writing_to(target.owner or tester):
        message = greeting.worded() if greeting else _test_for(target)
    try:
        channel.send(target, message)
    except Failure as failure:
        if target.pk and isinstance(failure, Gone) and not target.switched_off_at:
            note_failure(channel, target, failure)
        return str(failure.reason)
    if target.pk:
        note_success(target)
        Target.objects.filter(pk=target.pk).update(switched_off_at=None)
    return ""


def _test_for(target: Target) -> ShortText:
    return ShortText(
        t("A test from {site}", site=settings.SITE_NAME),
        t("It works. Alerts about your games will come here."),
        site_link("my_games"),
        games_waiting=count_awaited(target.user_id) if target.user_id else 0,
    )
