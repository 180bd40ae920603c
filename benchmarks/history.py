"""The history, profiles and the ladder among 100,000 finished games, and a long game's replay."""

import gc
import statistics
import time
from itertools import repeat

from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from benchmarks.database import throwaway_site
from benchmarks.measuring import cpu_ms, report


def run(quick: bool) -> None:
    with throwaway_site():
        _measure(games=5000 if quick else 100_000, samples=10 if quick else 30)


def _measure(games: int, samples: int) -> None:
    from benchmarks import archive, crowd
    from benchmarks.page_player import Request, fetch, mean_costs, signed_in
    from games.history.paging import START, Cursor
    from games.ratings import results

    busy, as_busy, ordinary, *_ = archive.fill(games)
    with connection.cursor() as cursor:
        cursor.execute("ANALYZE")
        report(f"rebuild_ratings over {games:,} games", cpu_ms(results.rebuild) / 1000, "CPU s")
        cursor.execute("VACUUM ANALYZE")
    long_game = crowd.played_game(crowd.new_users("player", 4), 2000).game
    assert long_game.seq == 2000
    middle, replay = timezone.now() - archive.SPAN / 2, f"/games/{long_game.pk}/replay/?step="
    nothing = "ending=called_off&seats=2&map=known-world"
    pages = {
        "history, first page (baseline)": "/history/",
        "history, middle page": f"/history/?before={Cursor(middle, '0')}",
        "history, last page": f"/history/?after={START}",
        "by ending, map, seats, date": "/history/?ending=elimination&map=known-world&seats=3"
        f"&until={middle:%Y-%m-%d}",
        "by filters that find nothing": f"/history/?{nothing}",
        "by a bot opponent, finding nothing": "/history/?player=member1&opponent=bot",
        "a busy player's wins": "/history/?player=member1&result=won",
        "  last page": f"/history/?player=member1&result=won&after={START}",
        "  filters that find nothing": f"/history/?player=member1&{nothing}",
        "two busy players who never met": f"/history/?player={busy}&opponent={as_busy}",
        "a busy player and an ordinary one": f"/history/?player={as_busy}&opponent={ordinary}",
        "profile, ordinary player": f"/players/{ordinary}/",
        "profile, busy player": f"/players/{as_busy}/",
        "ladder, first page": "/ladder/",
        "ladder, last page": f"/ladder/?page={games}",
        **{f"replay, action {step:,} of 2,000": f"{replay}{step}" for step in (10, 1024, 2000)},
        "the review of that game": f"/games/{long_game.pk}/review/",
    }
    gc.freeze()  # as the site's own processes do once they have started
    requests = [Request(path, signed_in(busy)) for path in pages.values()]
    costs = mean_costs(samples, *map(repeat, requests))
    for label, request, cost in zip(pages, requests, costs, strict=True):
        waits = []
        for _ in range(samples):
            start = time.perf_counter()
            fetch(request)
            waits.append((time.perf_counter() - start) * 1000)
        with CaptureQueriesContext(connection) as queries:
            fetch(request)
        facts = f"{len(queries)} queries, {statistics.median(waits):.0f} ms wall"
        report(f"{label} ({facts})", sum(cost), "CPU ms", sum(costs[0]))
