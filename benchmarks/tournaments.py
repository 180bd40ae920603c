"""Starting 500 entrants beside someone else's moves, their standings, and the time allowed."""

import multiprocessing
import statistics
import time
from collections.abc import Callable
from contextlib import AbstractContextManager
from datetime import timedelta
from functools import partial
from multiprocessing.connection import Connection

from django.db import connection, connections
from django.db.models import F
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from benchmarks.database import throwaway_site, throwaway_sqlite_site
from benchmarks.measuring import cpu_ms, report
from clubs.tournaments.dates import stage_length
from games.bots.field import advised, play_series
from games.bots.styles import NORMAL
from games.engine.rules import PACES, STANDARD_RULES
from games.engine.setup import new_game
from games.maps import DEFAULT_MAP, built_in_maps

_FORK = multiprocessing.get_context("fork")
_BETWEEN_MOVES = 0.1


def run(quick: bool) -> None:
    for site in (throwaway_site, throwaway_sqlite_site):
        process = _FORK.Process(target=_measure, args=(site, 50 if quick else 500))
        process.start()
        process.join()
        assert process.exitcode == 0
    _stopped_games(5 if quick else 30)


def _measure(site: Callable[[], AbstractContextManager[object]], entrants: int) -> None:
    with site():
        from benchmarks import crowd
        from clubs.models import Entry
        from clubs.tournaments import stages, tournament_changes
        from clubs.tournaments.standings import standings
        from games.models import Game, Player
        from games.models.setup import Setup

        print(f"  {entrants} entrants at tables of four, on {connection.display_name}")
        users = crowd.new_users("entrant", entrants)
        terms = tournament_changes.Terms(name="Open", setup=Setup(seats=4))
        tournament = tournament_changes.create(users[0], terms)
        Entry.objects.bulk_create(Entry(tournament=tournament, user=user) for user in users)

        def start() -> None:
            began = time.monotonic()
            tournament_changes.start(tournament.pk, users[0])
            while stages.run_tournaments():
                pass
            report("making every game", time.monotonic() - began, "s")

        before, during = _moves_beside(lambda: time.sleep(5), "a"), _moves_beside(start, "b")
        for name, pick in (("median", statistics.median), ("slowest", max)):
            report(f"a bystander's {name} move before (baseline)", pick(before), "ms")
            report(f"  during the start, of {len(during)}", pick(during), "ms", pick(before))

        games = Game.objects.filter(group=tournament.group)
        games.update(status="abandoned", cause="time_up", ended_at=timezone.now())
        Player.objects.filter(game__in=games).update(place=(F("seat") + F("id") / 4 % 7) % 4 + 1)
        with connection.cursor() as cursor:
            cursor.execute("ANALYZE")
        with CaptureQueriesContext(connection) as queries:
            assert all(row.played == 4 for row in standings(tournament).overall)
        report("standings: queries", len(queries))
        report(
            "  time", statistics.median(_ms(lambda: standings(tournament)) for _ in range(21)), "ms"
        )
        report("  of which this process's CPU", cpu_ms(lambda: standings(tournament), 21), "ms")


def _moves_beside(work: Callable[[], None], name: str) -> list[float]:
    """How long each move took in another process, for as long as `work` lasted."""
    connections.close_all()
    ours, theirs = _FORK.Pipe()
    process = _FORK.Process(target=_bystander, args=(theirs, name))
    process.start()
    ours.recv()
    work()
    ours.send("stop")
    times: list[float] = ours.recv()
    process.join()
    return times


def _bystander(pipe: Connection, name: str) -> None:
    from benchmarks import crowd
    from benchmarks.page_player import fetch

    moves, times = crowd.ordinary_moves(crowd.new_users(name, 2)), []
    for _ in range(3):
        fetch(next(moves))
    pipe.send("ready")
    while not pipe.poll(_BETWEEN_MOVES):
        times.append(_ms(partial(fetch, next(moves))))
    pipe.send(times)


def _ms(work: Callable[[], object]) -> float:
    began = time.perf_counter()
    work()
    return 1000 * (time.perf_counter() - began)


def _stopped_games(games: int) -> None:
    """A staller uses the whole clock and the reserve, and the others a quarter of the clock."""
    board, clock = built_in_maps()[DEFAULT_MAP], timedelta(days=1)
    stopped = {"one player stalls": 0, "all stall": 0}
    for seats in (2, 3, 4):
        for rolls in PACES:
            allowed = stage_length(board, seats, rolls, clock) / clock
            start = new_game(board, seats, STANDARD_RULES.at_pace(rolls))
            for result in play_series(start, games, 2, (NORMAL,), (advised,)):
                rounds = result.turns / seats + 1
                stopped["one player stalls"] += rounds * (1 + (seats - 1) / 4) + 1 > allowed
                stopped["all stall"] += (rounds + 1) * seats > allowed
    for how, count in stopped.items():
        report(f"of {9 * games} bots' games, stopped if {how}", count)
