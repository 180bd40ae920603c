"""Tracks the mail server's failures for all processes, and says when to leave it alone."""

import logging
import re
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta

from django.conf import settings
from django.db import transaction
from django.utils import timezone
from django.utils.crypto import salted_hmac

from accounts.models import MailServerState, User

logger = logging.getLogger(__name__)

# So many players refused, with no mail taken between them, say more of the server than of them.
MANY_REFUSALS = 5
_TWO_ARE_MANY_AFTER = timedelta(minutes=30)
_REFUSALS_LAPSE_AFTER = timedelta(days=1)
_REST_WHILE_DOUBTED = timedelta(minutes=1)
_PROBE_LEASE = timedelta(minutes=1)
_ADDRESS = re.compile(r"[^\s<>()]+@[^\s<>()]+|https?://\S+")


def server_state() -> MailServerState:
    """Returns the server's state, which is blank again once the mail settings change."""
    mark = _settings_mark()
    known = MailServerState.objects.filter(pk=1, settings_mark=mark).first()
    return known or MailServerState(pk=1, settings_mark=mark)


def is_doubted(state: MailServerState) -> bool:
    now = timezone.now()
    is_long = now - (state.first_refusal_at or now) >= _TWO_ARE_MANY_AFTER
    return len(_recently_refused(state)) >= (2 if is_long else MANY_REFUSALS)


def took_mail_since(state: MailServerState, refused_at: datetime) -> bool:
    return state.recovered_at is not None and state.recovered_at > refused_at


@contextmanager
def turn_at_server() -> Iterator[bool]:
    """Yields whether this process may send. After a rest, one tries and the others wait."""
    state, now = server_state(), timezone.now()
    if state.resting_until is None or state.resting_until > now:
        yield state.resting_until is None
        return
    row, held_until = MailServerState.objects.filter(pk=1), now + _PROBE_LEASE
    if not row.filter(resting_until=state.resting_until).update(resting_until=held_until):
        yield False
        return
    try:
        yield True
    finally:  # If nothing was learnt, the next process may try.
        as_it_was = row.filter(failures=state.failures, last_refusal_at=state.last_refusal_at)
        as_it_was.filter(resting_until=held_until).update(resting_until=now)


def note_failure(error: str, first_rest: timedelta, longest_rest: timedelta) -> None:
    with _changing() as state:
        rest = min(first_rest * 2 ** min(state.failures, 10), longest_rest)
        state.failures += 1
        state.resting_until = timezone.now() + rest
        state.last_error = _ADDRESS.sub("…", error)


def note_answer(*, took_mail: bool) -> None:
    """Records that the server let the site in, and whether it took a mail."""
    known = server_state()
    was_refusing = known.last_refusal_at and not took_mail_since(known, known.last_refusal_at)
    if not (known.failures or (took_mail and was_refusing)):
        return
    with _changing() as state:
        state.failures, state.resting_until = 0, None
        if took_mail:
            state.refused_users, state.last_error = [], ""
            state.recovered_at = timezone.now()


def note_refusal(address: str, first_tried_at: datetime, error: str) -> None:
    # Anyone can sign up with a made-up address, and must not raise the alarm by that.
    owners = User.objects.filter(email=address)
    player = owners.exclude(emailaddress__verified=False, last_login=None).first()
    with _changing() as state:
        if took_mail_since(state, first_tried_at):
            return  # so this refusal is not of the site
        now, refused = timezone.now(), _recently_refused(state)
        if not refused:
            state.first_refusal_at = now
        if player and player.pk not in refused and len(refused) < MANY_REFUSALS:
            refused.append(player.pk)
        state.refused_users, state.last_refusal_at = refused, now
        state.last_error = _ADDRESS.sub("…", error)[:200]
        if is_doubted(state):
            logger.error("The mail server refuses one player after another: %s", state.last_error)
            state.resting_until = now + _REST_WHILE_DOUBTED


def _recently_refused(state: MailServerState) -> list[int]:
    last = state.last_refusal_at
    return state.refused_users if last and timezone.now() - last < _REFUSALS_LAPSE_AFTER else []


@contextmanager
def _changing() -> Iterator[MailServerState]:
    with transaction.atomic():
        MailServerState.objects.select_for_update().get_or_create(pk=1)
        state = server_state()
        yield state
        state.save()


def _settings_mark() -> str:
    names = ("HOST", "PORT", "HOST_USER", "HOST_PASSWORD", "USE_TLS", "USE_SSL")
    values = [settings.DEFAULT_FROM_EMAIL, *(getattr(settings, f"EMAIL_{name}") for name in names)]
    return salted_hmac("mail-settings", ascii(values), algorithm="sha256").hexdigest()
