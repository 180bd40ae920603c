"""The background jobs. What is due is in the database, so a task is only a nudge to look.

A nudge that is lost, late or repeated therefore does no harm.
"""

import logging
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from typing import NamedTuple

from celery import shared_task
from django.db import close_old_connections

from accounts.housekeeping import tidy
from games.mail.delivery import send_due
from games.services.sweep import sweep

logger = logging.getLogger(__name__)

# Mail is sent beside the worker's tasks, so that a silent mail server holds no worker slot.
_mail_thread = ThreadPoolExecutor(1, "mail")
_sending = threading.Lock()


class Job(NamedTuple):
    name: str  # of its task
    every_seconds: float
    work: Callable[[], int | None]  # true if it did something, and so may have left some


JOBS = (
    Job("games.sweep", 1, sweep),
    Job("games.send_mail", 1, send_due),
    Job("games.tidy", 3600, tidy),
)


@shared_task(name="games.sweep")
def sweep_games() -> None:
    sweep()


@shared_task(name="games.send_mail")
def send_mail() -> None:
    if _sending.acquire(blocking=False):
        wait([_mail_thread.submit(_send_all)], timeout=0.5)


def _send_all() -> None:
    try:
        close_old_connections()
        while send_due():
            pass
    except Exception:
        logger.exception("Sending mail failed, and will be tried again")
    finally:
        _sending.release()


@shared_task(name="games.tidy")
def tidy_up() -> None:
    tidy()
