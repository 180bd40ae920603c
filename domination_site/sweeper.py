"""Background work without Celery: a thread for each job, so that none can hold up another."""

import logging
import threading
import time
from collections.abc import Callable

from django.db import close_old_connections, connections

from games.tasks import JOBS, Job

logger = logging.getLogger(__name__)

_REST_AFTER_FAILURE_SECONDS = 3


class Sweeper:
    def __init__(
        self, jobs: tuple[Job, ...] = JOBS, only_while: Callable[[], bool] = lambda: True
    ) -> None:
        self._only_while = only_while
        self._stopping = threading.Event()
        self._threads = [
            threading.Thread(target=self._repeat, args=[job], name=job.name, daemon=True)
            for job in jobs
        ]

    def start(self) -> None:
        for thread in self._threads:
            thread.start()

    def stop(self, grace_seconds: float = 3) -> None:
        """Work that is cut short is rolled back or keeps its claim, and is done again later."""
        self._stopping.set()
        deadline = time.monotonic() + grace_seconds
        for thread in self._threads:
            thread.join(max(0, deadline - time.monotonic()))

    def _repeat(self, job: Job) -> None:
        while not self._stopping.is_set():
            rest = job.every_seconds
            try:
                close_old_connections()
                if self._only_while() and job.work():
                    rest = 0.05  # there may be more, but SQLite's waiting writers go first
            except Exception:
                logger.exception("The job %s failed, and will run again", job.name)
                rest = max(rest, _REST_AFTER_FAILURE_SECONDS)
            self._stopping.wait(rest)
        connections.close_all()
