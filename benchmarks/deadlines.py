"""One Celery worker, and 10,000 deadlines that pass together. A stand-in plays each turn."""

import subprocess
import time
from datetime import timedelta

from django.utils import timezone

from benchmarks.database import site_with_celery
from benchmarks.measuring import report
from tests.support.programs import wait_for
from tests.support.site import Site


def _worker_total(site: Site, column: str) -> int:
    """Over its parent process and its children."""
    command = ["ps", "-o", f"{column}=", "-g", str(site.processes["worker"].pid)]
    return sum(map(int, subprocess.check_output(command).split()))


def run(quick: bool) -> None:
    count = 500 if quick else 10_000
    with site_with_celery() as (site, smtp):
        from benchmarks import crowd
        from games.models import Game, Heartbeat, Player

        game = crowd.played_game(crowd.new_users("player", 4), moves=150).game
        crowd.copy_game(game, count)
        copies = Game.objects.exclude(pk=game.pk)
        waiting = copies.filter(turn_seq=game.turn_seq, status="running")
        for role in ("worker", "beat"):
            site.spawn(role, [*site.command, "serve", "--only", role])
        wait_for(Heartbeat.objects.exists, "the first sweep")

        copies.update(clock_started=timezone.now() - timedelta(days=30), due_at=timezone.now())
        started, cpu = time.monotonic(), _worker_total(site, "cputimes")
        wait_for(lambda: waiting.count() <= 0.8 * count, "a fifth of them", count / 4, every=1)
        early = _worker_total(site, "rss") / 1024
        wait_for(lambda: not waiting.exists(), "the rest", count / 2, every=1)
        seconds, cpu = time.monotonic() - started, _worker_total(site, "cputimes") - cpu

        assert Player.objects.filter(missed_turns=1).count() == count
        report(f"{count:,} deadlines cleared in", seconds, "s")
        report("the worker's CPU for each, with mail", 1000 * cpu / count, "ms")
        report("mails sent meanwhile", len(smtp.messages))
        report("the worker's memory after a fifth of them (baseline)", early, "MB")
        report("the worker's memory at the end", _worker_total(site, "rss") / 1024, "MB", early)
