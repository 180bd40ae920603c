"""Tests a target, records how it answers, and rests or gives up one that fails."""

from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from accounts.outbox import back_off, reason
from games.models import Target
from games.notices.channel import Channel, Failure, Gone, Retry
from games.notices.reach import warn_if_last
from games.notices.status import status_of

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
        resting_until=None,
    )


def note_failure(channel: Channel, target: Target, failure: Failure) -> None:
    now = timezone.now()
    failures, since = target.failures + 1, target.failing_since or now
    rest = timedelta(0)
    if isinstance(failure, Retry):
        rest = max(back_off(failures), min(failure.after or rest, _LONGEST_ASKED_REST))
    Target.objects.filter(pk=target.pk).update(
        failures=failures, failing_since=since, last_error=reason(failure), resting_until=now + rest
    )
    is_hopeless = failures >= GIVE_UP_FAILURES and now - since >= GIVE_UP_AFTER
    # If it fails for everyone the fault is the site's, and must not cost them all their targets.
    if isinstance(failure, Gone) or (is_hopeless and not status_of(channel).is_down):
        with transaction.atomic():
            channel.give_up(target, reason(failure))
            warn_if_last(target)
