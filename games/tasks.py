"""The background jobs. What is due is in the database, so a task is only a nudge to look.

A nudge that is lost, late or repeated therefore does no harm.
"""

import logging
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from typing import NamedTuple

from celery import shared_task
from django.db import InterfaceError, OperationalError, close_old_connections

from accounts.housekeeping import tidy
from games.mail.delivery import send_due
from games.services._pruning import prune
from games.services.sweep import sweep

logger = logging.getLogger(__name__)


class Job(NamedTuple):
    name: str  # of its task
    every_seconds: float
    work: Callable[[], int | None]

    def attempt(self) -> bool:
        """True if it did something, and so may have left some more."""
        try:
            close_old_connections()
            return bool(self.work())
        except (InterfaceError, OperationalError) as error:
            # No traceback: this repeats every second for as long as the database is down.
            logger.error("%s: the database failed: %s", self.name, str(error).partition("\n")[0])
        except Exception:
            logger.exception("%s failed, and will run again", self.name)
        return False


def _tidy() -> None:
    tidy()
    prune()


_SWEEP = Job("games.sweep", 1, sweep)
_MAIL = Job("games.send_mail", 1, send_due)
_TIDY = Job("games.tidy", 3600, _tidy)
JOBS = (_SWEEP, _MAIL, _TIDY)

# Mail is sent beside the worker's tasks, so that a silent mail server holds no worker slot.
_mail_thread = ThreadPoolExecutor(1, "mail")
_sending = threading.Lock()


@shared_task(name=_SWEEP.name)
def sweep_games() -> None:
    _SWEEP.attempt()


@shared_task(name=_MAIL.name)
def send_mail() -> None:
    if _sending.acquire(blocking=False):
        wait([_mail_thread.submit(_send_all)], timeout=0.2)


def _send_all() -> None:
    try:
        while _MAIL.attempt():
            pass
    finally:
        _sending.release()


@shared_task(name=_TIDY.name)
def tidy_up() -> None:
    _TIDY.attempt()
