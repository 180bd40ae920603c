"""From a restart to /healthz, in turns with `domination check`."""

import statistics
import tempfile
import time
from pathlib import Path

from benchmarks.measuring import report
from tests.support.site import Site


def run(quick: bool) -> None:
    checks, starts = [], []
    with tempfile.TemporaryDirectory() as folder, Site(Path(folder)) as site:
        site.start().stop()  # the first start makes the database and the static files
        for _ in range(3 if quick else 9):
            began = time.perf_counter()
            site.spawn("check", [*site.command, "check"])  # as `serve` is, to be scheduled alike
            assert site.processes.pop("check").wait() == 0, site.log
            checked = time.perf_counter()
            site.start()
            starts.append(time.perf_counter() - checked)
            checks.append(checked - began)
            site.stop()
    check = statistics.median(checks)
    report("domination check (baseline)", check, "s")
    report("from a restart to /healthz", statistics.median(starts), "s", check)
