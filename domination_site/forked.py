"""Starts a child process by forking, so that it needn't import anything again."""

import multiprocessing
import signal
import subprocess
from collections.abc import Callable


class Forked:
    """Has as much of `subprocess.Popen` as the supervisor uses."""

    def __init__(self, work: Callable[[], object], prepare: Callable[[], None]) -> None:
        def begin() -> None:
            for stop in (signal.SIGTERM, signal.SIGINT):
                signal.signal(stop, signal.SIG_DFL)  # or the parent's handlers would swallow them
            prepare()
            work()

        self._process = multiprocessing.get_context("fork").Process(target=begin)
        self._process.start()

    @property
    def returncode(self) -> int | None:
        return self._process.exitcode

    def poll(self) -> int | None:
        return self.returncode

    def terminate(self) -> None:
        self._process.terminate()

    def kill(self) -> None:
        self._process.kill()

    def wait(self, timeout: float | None = None) -> None:
        self._process.join(timeout)
        if self.returncode is None:
            raise subprocess.TimeoutExpired(self._process.name, timeout or 0)
