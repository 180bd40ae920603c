"""The busiest hour of a day, on a whole site: how many daily players does it hold?

`python -m benchmarks day` searches, on PostgreSQL and then on SQLite.
`python -m benchmarks.day --players N --seconds S [--sqlite]` tries one number.
"""

import argparse
import asyncio
import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from contextlib import ExitStack
from datetime import datetime
from functools import partial

from django.utils import timezone

from benchmarks.database import site_with_celery, site_with_nothing_configured
from benchmarks.measuring import allow_many_files, children_cpu_seconds, report
from tests.support.programs import wait_for

SLOW_MS = 300
LATE_SECONDS = 60
FULL_SECONDS = 180


def run(quick: bool) -> None:
    command = [sys.executable, "-m", "benchmarks.day", "--seconds", "30" if quick else "180"]
    for database in ([], ["--sqlite"]):  # Django can be set up only once in a process
        subprocess.run([*command, *database], check=True)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.day")
    parser.add_argument("--players", type=int, nargs="+", help="try these, and don't search")
    parser.add_argument("--seconds", type=int, default=FULL_SECONDS, help="of each try")
    parser.add_argument("--sqlite", action="store_true", help="with nothing configured")
    options = parser.parse_args()
    allow_many_files()
    print("SQLite, with nothing configured" if options.sqlite else "PostgreSQL, Redis and Celery")
    with ExitStack() as stack:
        if options.sqlite:
            site = stack.enter_context(site_with_nothing_configured())
        else:
            site, _ = stack.enter_context(site_with_celery())
        from games.models import Heartbeat

        site.start(from_nothing=options.sqlite)
        wait_for(Heartbeat.objects.exists, "the first sweep")
        holds = partial(_holds, site.port, options.seconds)
        for players in options.players or ():
            holds(players)
        if not options.players:
            report("the most daily players that it holds", _largest(holds))


def _largest(holds: Callable[[int], bool]) -> int:
    """To within an eighth, or 250."""
    good, bad = 0, 2000
    while holds(bad):
        good, bad = bad, 2 * bad
    while bad - good > max(250, good / 8):
        middle = (good + bad) // 2
        good, bad = (middle, bad) if holds(middle) else (good, middle)
    return good


def _holds(port: int, seconds: int, players: int) -> bool:
    from benchmarks import day_traffic
    from benchmarks.light_client import Tally

    visits, pages = day_traffic.plan(players, seconds)
    tally = Tally()

    async def measure() -> tuple[datetime, float, float]:
        tasks = [asyncio.create_task(visit.play(port, tally)) for visit in visits]
        tasks += [asyncio.create_task(page.play(port, tally)) for page in pages]
        await asyncio.sleep(day_traffic.WARM_UP_SECONDS)
        tally.milliseconds.clear()
        began, site, client = timezone.now(), children_cpu_seconds(), time.process_time()
        await asyncio.sleep(seconds)
        site, client = children_cpu_seconds() - site, time.process_time() - client
        for task in tasks:
            if not task.cancel():
                task.result()
        return began, site, client

    began, site, client = asyncio.run(measure())
    # In a short try, a queue that grows has no time to become a minute long.
    allowed = min(LATE_SECONDS, max(10, LATE_SECONDS * seconds / FULL_SECONDS))
    mails, late = _mail_since(began, allowed)
    percentiles = statistics.quantiles(tally.milliseconds, n=100, method="inclusive")
    holds = percentiles[98] < SLOW_MS and late < allowed and not tally.failures
    print(f"{players:,} daily players for {seconds} s: {'holds' if holds else 'TOO MANY'}")
    report("timed requests", len(tally.milliseconds) / seconds, "a second")
    report("  p50", percentiles[49], "ms")
    report(f"  p99 (under {SLOW_MS})", percentiles[98], "ms")
    report(f"  failed {dict(tally.failures) or ''}", tally.failures.total())
    report("mails sent", mails)
    report(f"  the latest (under {allowed:.0f})", late, "s late")
    report("the site's CPU, with its database and Redis", site / seconds, "cores")
    report("the client's CPU, with the mail server", client / seconds, "cores")
    return holds


def _mail_since(began: datetime, patience: float) -> tuple[int, float]:
    """How many mails went, and the most seconds that one waited. It then empties the queue."""
    from games.models import Notice

    notices = Notice.objects.filter(created_at__gte=began, created_at__lte=timezone.now())
    waiting = Notice.objects.filter(due_at__lte=timezone.now())
    give_up_at = time.monotonic() + patience
    while waiting.exists() and time.monotonic() < give_up_at:
        time.sleep(0.5)
    waits = [
        ((settled or timezone.now()) - created).total_seconds()
        for created, settled in notices.values_list("created_at", "settled_at")
    ]
    Notice.objects.filter(due_at__isnull=False).update(due_at=None)
    return notices.filter(outcome="sent").count(), max(waits, default=0)


if __name__ == "__main__":
    main()
