"""Long work for the bots, done a slice at a time when no game is waiting."""

import logging
import time
from collections.abc import Callable
from datetime import timedelta
from typing import Any

from django.db import InterfaceError, OperationalError
from django.db.models import F, Max, QuerySet
from django.utils import timezone

from games.models import Game
from games.models.bot_work import Stage

logger = logging.getLogger(__name__)

LEASE = timedelta(seconds=30)  # after which the slice of a worker that died is done again
PATIENCE = timedelta(seconds=5)  # on a site where some game is always due, one slice so often
MOST_TRIES = 3

Changes = dict[str, Any]  # new values for a row


def do_next_slice(rows: QuerySet[Any], work: Callable[[Any], Changes], if_failed: Changes) -> int:
    """Does a slice of the first of these rows that is due. Any number may run at once."""
    now = timezone.now()
    row = rows.filter(due_at__lte=now).first()
    if row is None or _must_give_way(rows):
        return 0
    lease, unclaimed = now + LEASE, rows.filter(pk=row.pk, due_at=row.due_at)
    if not unclaimed.update(due_at=lease, tries=F("tries") + 1):
        return 0
    changes = _work_safely(row, work)
    if changes.get("stage") == Stage.FAILED:
        changes |= if_failed
    # If the claim has lapsed and another worker has taken over, this one's slice is dropped.
    rows.filter(pk=row.pk, due_at=lease).update(**changes)
    return 1


def failed(error: str) -> Changes:
    return {"stage": Stage.FAILED, "due_at": None, "error": error}


def _must_give_way(rows: QuerySet[Any]) -> bool:
    now = timezone.now()
    if not Game.objects.filter(due_at__lte=now).exists():
        return False
    latest = rows.filter(due_at__isnull=False).aggregate(at=Max("due_at"))["at"]
    return bool(latest and now - latest < PATIENCE)


def _work_safely(row: Any, work: Callable[[Any], Changes]) -> Changes:
    if row.tries >= MOST_TRIES:
        return failed(f"Its worker stopped {MOST_TRIES} times in a row.")
    began = time.thread_time()
    try:
        changes = work(row)
    except (InterfaceError, OperationalError):
        raise  # the database's fault and not this row's
    except Exception as error:
        logger.exception("%s failed", row)
        return failed(ascii(error)[:200])
    return {**changes, "tries": 0, "seconds": row.seconds + time.thread_time() - began}
