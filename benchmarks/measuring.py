"""Timing a piece of work, and printing a figure."""

import statistics
import time
from collections.abc import Callable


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
