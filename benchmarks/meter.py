"""What one request costs a process that has seen nothing of it before."""

import ctypes
import gc
import multiprocessing
import re
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple, TypeVar
from unittest import mock

from django.db import connection, connections, transaction

_Result = TypeVar("_Result")
_work: list[Callable[[], Any]] = []  # inherited by the fork, so that it needn't be pickled


class Usage(NamedTuple):
    cpu: float  # seconds
    memory: float  # MB more, at the peak
    write: float  # seconds of CPU within the longest write transaction


def in_a_fork(work: Callable[[], _Result]) -> _Result:
    connections.close_all()
    _work[:] = [work]
    with ProcessPoolExecutor(1, multiprocessing.get_context("fork")) as pool:
        result: _Result = pool.submit(_do_the_work).result()
    return result


def metered(work: Callable[[], _Result], prepare: Callable[[], object]) -> tuple[_Result, Usage]:
    """Runs `prepare`, and then measures `work`.

    All that the two write is rolled back, so their transactions are savepoints.
    """
    gc.freeze()  # as the site's own processes do once they have started
    with transaction.atomic(), _writes_timed() as writes:
        prepare()
        writes.clear()
        ctypes.CDLL(None).malloc_trim(0)
        Path("/proc/self/clear_refs").write_text("5")  # starts the peak afresh
        resident, start = _megabytes("VmRSS"), _cpu()
        result = work()
        usage = Usage(_cpu() - start, _megabytes("VmHWM") - resident, max(writes, default=0))
        connection.set_rollback(True)
    return result, usage


def _do_the_work() -> Any:
    return _work[0]()


def _cpu() -> float:
    """With the database's own, which for SQLite is in this process already."""
    if connection.vendor == "sqlite":
        return time.process_time()
    statistics = Path(f"/proc/{connection.connection.info.backend_pid}/schedstat")
    return time.process_time() + int(statistics.read_text().split()[0]) / 1e9


def _megabytes(name: str) -> float:
    (kilobytes,) = re.findall(rf"{name}:\s*(\d+)", Path("/proc/self/status").read_text())
    return int(kilobytes) / 1024


@contextmanager
def _writes_timed() -> Iterator[list[float]]:
    """Every transaction counts, as SQLite takes its lock at BEGIN; so does a write outside one."""
    spans: list[float] = []
    begun: list[float] = []
    enter, leave = transaction.Atomic.__enter__, transaction.Atomic.__exit__

    def entering(block: transaction.Atomic) -> None:
        begun.append(_cpu())
        enter(block)

    def leaving(block: transaction.Atomic, *error: Any) -> None:
        leave(block, *error)
        spans.append(_cpu() - begun.pop())

    def executing(execute: Callable[..., Any], statement: str, *rest: Any) -> Any:
        if begun or statement.lstrip().startswith("SELECT"):
            return execute(statement, *rest)
        start = _cpu()
        result = execute(statement, *rest)
        spans.append(_cpu() - start)
        return result

    with (
        mock.patch.multiple(transaction.Atomic, __enter__=entering, __exit__=leaving),
        connection.execute_wrapper(executing),
    ):
        yield spans
