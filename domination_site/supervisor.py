"""Runs the site's child processes, and ends them with their parent."""

import ctypes
import logging
import multiprocessing
import signal
import socket
import subprocess
import sys
import time
from collections.abc import Callable, Mapping

logger = logging.getLogger(__name__)
_PR_SET_PDEATHSIG = 1
_RESTART_SECONDS = 3
_GRACE_SECONDS = 8  # Docker kills after ten


class Forked:
    """A forked child, which needs no imports, with the part of `subprocess.Popen` used here."""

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


class Supervisor:
    """Keeps the site's processes running until it is told to stop, then stops them.

    A command is a program with its arguments, or a function to call in a fork of this process.
    """

    def __init__(
        self, commands: Mapping[str, list[str] | Callable[[], object]], listener: socket.socket
    ) -> None:
        self._commands = commands
        self._listener = listener
        self._processes: dict[str, subprocess.Popen[bytes] | Forked] = {}
        self._started_at: dict[str, float] = {}
        self._stopping = False

    def run(self) -> None:
        for stop in (signal.SIGTERM, signal.SIGINT):
            signal.signal(stop, self._ask_to_stop)
        try:
            while not self._stopping:
                for name in self._commands:
                    self._keep_running(name)
                time.sleep(0.2)
        finally:
            self._stop()

    def _ask_to_stop(self, *_: object) -> None:
        self._stopping = True

    def _keep_running(self, name: str) -> None:
        if process := self._processes.get(name):
            too_soon = time.monotonic() < self._started_at[name] + _RESTART_SECONDS
            if process.poll() is None or too_soon or self._stopping:
                return
            logger.error("The %s ended with status %s: restarting it", name, process.returncode)
        self._started_at[name] = time.monotonic()
        self._processes[name] = self._start(name)

    def _start(self, name: str) -> subprocess.Popen[bytes] | Forked:
        if callable(command := self._commands[name]):
            return Forked(command, prepare=end_with_parent)
        return subprocess.Popen(command, preexec_fn=end_with_parent)

    def _stop(self) -> None:
        self._listener.close()
        for process in self._processes.values():
            process.terminate()
        deadline = time.monotonic() + _GRACE_SECONDS
        for name, process in self._processes.items():
            try:
                process.wait(max(0, deadline - time.monotonic()))
            except subprocess.TimeoutExpired:
                logger.warning("The %s did not stop in time: killing it", name)
                process.kill()
                process.wait()


def end_with_parent() -> None:
    """Has Linux end this process when its parent dies, even by a kill."""
    if sys.platform == "linux":
        ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, signal.SIGTERM)
