"""100 players at once, each posting a move as soon as the last is answered, on a whole site."""

import http.client
import statistics
import time
from concurrent.futures import ThreadPoolExecutor
from itertools import islice
from typing import TYPE_CHECKING

from benchmarks.database import site_with_celery
from benchmarks.measuring import report
from tests.support.programs import wait_for
from tests.support.site import Site

if TYPE_CHECKING:
    from benchmarks.page_player import Request

PLAYERS = 100


def _send(port: int, requests: list["Request"]) -> list[float]:
    """Each request's seconds. The first error ends the benchmark."""
    connection, times = http.client.HTTPConnection("127.0.0.1", port, timeout=120), []
    for path, headers, body in requests:
        started = time.perf_counter()
        connection.request("GET" if body is None else "POST", path, body, headers)
        reply = connection.getresponse()
        reply.read()
        times.append(time.perf_counter() - started)
        assert reply.status == 200, (path, reply.status)
        assert "X-Refused" not in reply.headers, path
    connection.close()
    return times


def _storm(site: Site, scripts: list[list["Request"]]) -> tuple[float, list[float]]:
    """Requests a second, and the percentiles of their milliseconds."""
    with ThreadPoolExecutor(len(scripts)) as pool:
        started = time.perf_counter()
        by_player = list(pool.map(_send, [site.port] * len(scripts), scripts))
        seconds = time.perf_counter() - started
    times = [1000 * each for player in by_player for each in player]
    return len(times) / seconds, statistics.quantiles(times, n=100)


def run(quick: bool) -> None:
    moves = 10 if quick else 60
    with site_with_celery() as (site, _):
        from benchmarks import crowd
        from benchmarks.page_player import Request, next_moves
        from games.models import Action, Heartbeat

        users = crowd.new_users("player", 4 * PLAYERS)
        tables = [crowd.played_game(users[n::PLAYERS], 2 * n, seed=n) for n in range(PLAYERS)]
        scripts = [list(islice(next_moves(table, 0), moves + 2)) for table in tables]
        stored = Action.objects.count() + sum(map(len, scripts))
        site.start()
        wait_for(Heartbeat.objects.exists, "the worker to start")

        _storm(site, [script[:2] for script in scripts])  # opens connections and fills caches
        floor, _times = _storm(site, [[Request("/healthz", {})] * moves] * PLAYERS)
        rate, percentiles = _storm(site, [script[2:] for script in scripts])
        assert Action.objects.count() == stored
    report("/healthz (baseline)", floor, "a second")
    report(f"moves by {PLAYERS} players at once, with no error", rate, "a second", floor)
    report("  p50", percentiles[49], "ms")
    report("  p99", percentiles[98], "ms")
