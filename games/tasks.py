"""Lists the background jobs, and the Celery tasks that run them.

What is due is in the database, and a task only wakes its job to look there. So a task that is lost,
late or repeated does no harm.
"""

import logging
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from functools import partial
from typing import Any, NamedTuple

from celery import shared_task
from django.db import InterfaceError, OperationalError, close_old_connections

from accounts.cleanup import tidy
from accounts.mail.inbox.reading import read_inbox
from games.editions.trial.queue import work_on_trials
from games.history.review.queue import work_on_reviews
from games.models import extensions
from games.notices import sending
from games.notices.email.replies import take_reply
from games.notices.email.sending import send_due
from games.notices.registry import CHANNELS
from games.staff.pruning import prune
from games.sweep import sweep

logger = logging.getLogger(__name__)


class Job(NamedTuple):
    name: str
    every_seconds: float
    work: Callable[[], int | None]

    def attempt(self) -> bool:
        """Runs the job once and logs any error.

        Returns True if it did work, as more may be left.
        """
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
_CHANNELS = [Job(f"games.send_{way.name}", 1, partial(sending.send_due, way)) for way in CHANNELS]
_INBOX = Job("games.read_mail", 30, partial(read_inbox, take_reply))
_REVIEWS = Job("games.review", 1, work_on_reviews)
_TRIALS = Job("games.trial", 1, work_on_trials)
_ADDED = [Job(*each) for each in extensions.jobs]
JOBS = (_SWEEP, *_ADDED, *_CHANNELS, _MAIL, _INBOX, _REVIEWS, _TRIALS, _TIDY)


class JobThread:
    """Runs a job in a thread beside the worker's tasks, so that a silent server holds no slot."""

    def __init__(self, job: Job) -> None:
        self._job = job
        self.thread = ThreadPoolExecutor(1, job.name)
        self._running = threading.Lock()

    def wake(self) -> None:
        if self._running.acquire(blocking=False):
            wait([self.thread.submit(self._do_all)], timeout=0.2)

    def _do_all(self) -> None:
        try:
            while self._job.attempt():
                pass
        finally:
            self._running.release()


job_threads = {job: JobThread(job) for job in JOBS if job not in (_SWEEP, _TIDY)}


@shared_task(name=_SWEEP.name)
def sweep_games() -> None:
    _SWEEP.attempt()


@shared_task(name=_TIDY.name)
def tidy_up() -> None:
    _TIDY.attempt()


@shared_task(name="games.wake")
def wake(every_seconds: float) -> None:
    """Wakes all the threads that run so often, since a task costs more than an idle job does."""
    for job, thread in job_threads.items():
        if job.every_seconds == every_seconds:
            thread.wake()


def schedule() -> dict[str, dict[str, Any]]:
    """Gives Celery's `beat_schedule`."""
    tasks: list[tuple[str, float, list[float]]] = [
        *((job.name, job.every_seconds, []) for job in (_SWEEP, _TIDY)),
        *(("games.wake", job.every_seconds, [job.every_seconds]) for job in job_threads),
    ]
    return {
        f"{name} every {seconds} s": {
            "task": name,
            "schedule": seconds,
            "args": args,
            "options": {"expires": 15},
        }
        for name, seconds, args in tasks
    }
