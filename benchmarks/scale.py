"""How this machine compares with the one that the targets' times are for."""

from concurrent.futures import ProcessPoolExecutor
from itertools import repeat
from multiprocessing import get_context

from django.conf import settings

from benchmarks.database import throwaway_site
from benchmarks.measuring import report

_EMPTY_VIEW_MS = 2.4  # on that machine


def speed() -> float:
    """This machine's speed: above 1 if it is faster. Call it before setting up a site."""
    with ProcessPoolExecutor(1, get_context("fork")) as pool:  # a process can set up one site
        empty_view_ms = pool.submit(_empty_view_ms).result()
    report("signed-in empty view", empty_view_ms, "CPU ms")
    return _EMPTY_VIEW_MS / empty_view_ms


def _empty_view_ms() -> float:
    """As `moves` takes it: on PostgreSQL, in turns with moves. Alone on SQLite it is far less."""
    with throwaway_site():
        from benchmarks import crowd
        from benchmarks.page_player import Request, mean_costs, signed_in

        settings.ROOT_URLCONF = "benchmarks.empty_view"
        users = crowd.new_users("player", 4)
        empty = repeat(Request("/empty/", signed_in(users[0])))
        return mean_costs(1000, empty, crowd.ordinary_moves(users))[0].web
