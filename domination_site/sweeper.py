"""Runs the background jobs without Celery, each in a thread so that none holds up another."""

import threading
import time
from collections.abc import Callable

from django.db import connections

from games.tasks import JOBS, Job


class Sweeper:
    def __init__(self, only_while: Callable[[], bool] = lambda: True) -> None:
        self._only_while = only_while
        self._stopping = threading.Event()
        self._threads = [
            threading.Thread(target=self._repeat, args=[job], name=job.name, daemon=True)
            for job in JOBS
        ]

    def start(self) -> None:
        for thread in self._threads:
            thread.start()

    def stop(self, grace_seconds: float = 3) -> None:
        """Stops the threads. Work that is cut short is done again later."""
        self._stopping.set()
        deadline = time.monotonic() + grace_seconds
        for thread in self._threads:
            thread.join(max(0, deadline - time.monotonic()))

    def _repeat(self, job: Job) -> None:
        while not self._stopping.is_set():
            # After some work there may be more, but SQLite's waiting writers go first.
            was_busy = self._only_while() and job.attempt()
            self._stopping.wait(0.05 if was_busy else job.every_seconds)
        connections.close_all()
