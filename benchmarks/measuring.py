"""Timing a piece of work, and printing a figure."""

import os
import resource
import statistics
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path


def cpu_ms(work: Callable[[], object], repeat: int = 1) -> float:
    """The median CPU time of this process. The database server's own is not in it."""
    times = []
    for _ in range(repeat):
        start = time.process_time()
        work()
        times.append(time.process_time() - start)
    return 1000 * statistics.median(times)


def report(label: str, value: float, unit: str = "", baseline: float | None = None) -> None:
    figure = f"{value:,.0f}" if value >= 100 or isinstance(value, int) else f"{value:.2f}"
    ratio = f"{value / baseline:.2f} × baseline" if baseline else ""
    print(f"  {label:<58}{figure:>10} {unit:<14}{ratio}".rstrip(), flush=True)


def allow_many_files() -> None:
    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most, most))


def children_cpu_seconds() -> float:
    """The CPU time so far of every process that this one started, and that those started."""
    parents, ticks = {}, {}
    for path in Path("/proc").glob("[0-9]*/stat"):
        with suppress(OSError):  # it has just ended
            fields = path.read_text().rpartition(")")[2].split()
            process = int(path.parent.name)
            parents[process], ticks[process] = int(fields[1]), sum(map(int, fields[11:15]))

    def below(parent: int) -> int:
        return sum(ticks[each] + below(each) for each in parents if parents[each] == parent)

    return below(os.getpid()) / os.sysconf("SC_CLK_TCK")
