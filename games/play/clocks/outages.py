"""Gives players back the time for which the site was down."""

import logging
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import F
from django.utils import timezone

from accounts.locks import lock_ahead
from games.models import Game, Heartbeat
from games.models.game import LIVE_UNDER

logger = logging.getLogger(__name__)

BEAT_EVERY = timedelta(seconds=10)
SHORTEST_OUTAGE = timedelta(minutes=1)
_SHORTEST_LIVE_OUTAGE = timedelta(seconds=5)


def up_until(since: datetime, *, is_live: bool = False) -> datetime:
    """Gives how far a running clock counts: to now, or to an outage not yet given back."""
    now, shortest = timezone.now(), _SHORTEST_LIVE_OUTAGE if is_live else SHORTEST_OUTAGE
    if now - since < shortest or (last := last_beat()) is None:
        return now
    down_from = last + BEAT_EVERY
    return max(since, down_from) if now - down_from >= shortest else now


def beat() -> None:
    """Notes that the site is up. It must run before any deadline is checked."""
    last = last_beat()
    if last and timezone.now() - last < BEAT_EVERY:
        return
    with transaction.atomic():
        heartbeats = Heartbeat.objects.select_for_update()
        heartbeat, _ = heartbeats.get_or_create(pk=1, defaults={"at": timezone.now()})
        # Each beat vouches for the seconds after it, so even a site that keeps crashing moves on.
        down_from, now = heartbeat.at + BEAT_EVERY, timezone.now()
        if now - down_from >= _SHORTEST_LIVE_OUTAGE:
            _give_back(down_from, now)
        heartbeat.at = timezone.now()
        heartbeat.save()


def _give_back(down_from: datetime, now: datetime) -> None:
    lost, running = now - down_from, Game.objects.filter(deadline__gt=down_from)
    if lost < SHORTEST_OUTAGE:
        running = running.filter(turn_time__lt=LIVE_UNDER)
    lock_ahead(running)
    moved = running.filter(clock_started__lte=down_from).update(
        clock_spent=F("clock_spent") - lost,
        reserve_from=F("reserve_from") + lost,
        remind_at=F("remind_at") + lost,
        deadline=F("deadline") + lost,
        revision=F("revision") + 1,
    )
    # Pages can be up while the sweep and mail are down. A turn begun then starts its clock now.
    begun = running.filter(clock_started__gt=down_from)
    moved += begun.update(clock_started=now, remind_at=None, due_at=now)
    if moved or lost >= SHORTEST_OUTAGE:
        logger.warning("The site was down for %s; moved the deadlines of %d games", lost, moved)


def last_beat() -> datetime | None:
    return Heartbeat.objects.values_list("at", flat=True).first()
