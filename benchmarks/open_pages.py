"""What 3,000 open game pages cost while nothing happens, and what the server adds to a request."""

import asyncio
import os
import random
from contextlib import closing

from django.conf import settings
from django.db import connection

from benchmarks.database import throwaway_site
from benchmarks.measuring import allow_many_files, children_cpu_seconds, report
from tests.support.servers import Redis
from tests.support.site import Site

_REQUESTS = 500


def run(quick: bool) -> None:
    allow_many_files()
    with throwaway_site(), Redis() as redis:
        variables = {name: os.environ[name] for name in ("DATABASE_URL", "DOMINATION_DATA")}
        with Site(settings.DATA_DIR / "processes", REDIS_URL=redis.url, **variables) as site:
            site.environment["SECRET_KEY"] = str(settings.SECRET_KEY)
            site.start("--only", "web", from_nothing=True)
            _measure(site.port, 300 if quick else 3000)


def _measure(port: int, count: int) -> None:
    from benchmarks import day_traffic
    from benchmarks.light_client import Connection, Tally
    from benchmarks.open_page import OpenPage
    from benchmarks.page_player import Request
    from games.following.holding import HOLD_SECONDS

    chance, tally = random.Random(1), Tally()
    pages = [
        OpenPage(game, player, chance.uniform(0, 5), chance.random() < day_traffic.LOOKED_AT)
        for game in day_traffic.new_games(count)[:count]
        for player in [next(each for each in game.players.all() if each.user)]
    ]

    async def request_ms() -> float:
        with closing(Connection(port, tally)) as client:
            await client.send(Request("/healthz", {}))
            before = children_cpu_seconds()
            for _ in range(_REQUESTS):
                await client.send(Request("/healthz", {}))
        return 1000 * (children_cpu_seconds() - before) / _REQUESTS

    async def measure() -> None:
        report("/healthz through the web server", await request_ms(), "CPU ms")
        tasks = [asyncio.create_task(page.play(port, tally)) for page in pages]
        await asyncio.sleep(15)
        before = children_cpu_seconds()
        await asyncio.sleep(HOLD_SECONDS)  # in which every page asks again
        cores = (children_cpu_seconds() - before) / HOLD_SECONDS
        report(f"{count:,} open pages, with PostgreSQL and Redis", 100 * cores, "% of a core")
        assert not any(task.done() for task in tasks)
        assert not tally.failures, tally.failures

    asyncio.run(measure())
    with connection.cursor() as cursor:
        cursor.execute("SELECT count(*) - 1 FROM pg_stat_activity WHERE datname IS NOT NULL")
        report("  database connections", cursor.fetchone()[0])
