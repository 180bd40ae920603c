"""What each function cache saves, as a share of the work that it helps most.

A sample of each cache's calls is repeated with it and without it, the others staying on. The
saving is its hits at their cost without it, less what all its calls cost with it.
"""

import functools
import random
import sys
import time
from collections.abc import Callable, Iterator
from itertools import islice
from typing import Any

from benchmarks.measuring import cpu_ms, report

_SAMPLE = 40
_OURS = ("accounts.", "clubs.", "domination_site.", "games.", "web.")
_Call = tuple[tuple[Any, ...], dict[str, Any]]


class _Probe:
    """Stands in for a cache, and keeps an even sample of its calls."""

    def __init__(self, cached: Any) -> None:
        functools.update_wrapper(self, cached)
        self.cached, self.cache_clear = cached, cached.cache_clear
        self.name = f"{cached.__module__}.{cached.__name__}"
        self.reset()

    def reset(self) -> None:
        self.sample: list[_Call] = []
        self.step, self.calls, self.before = 1, 0, self.cached.cache_info()

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        self.calls += 1
        if self.calls % self.step == 0:
            self.sample.append((args, kwargs))
            if len(self.sample) == 2 * _SAMPLE:
                self.sample, self.step = self.sample[1::2], 2 * self.step
        return self.cached(*args, **kwargs)

    def ms_a_call(self, function: Callable[..., Any], sample: list[_Call]) -> float:
        return cpu_ms(lambda: [function(*a, **k) for a, k in sample], repeat=3) / len(sample)


def run(quick: bool) -> None:
    probes = _probe_every_cache()
    from benchmarks.database import throwaway_sqlite_site

    best: dict[str, tuple[float, str]] = {}
    with throwaway_sqlite_site():
        for label, work in _workloads(1 if quick else 4):
            for name, share in _shares(probes, work):
                best[name] = max(best.get(name, (share, label)), (share, label))
    for name, (share, label) in sorted(best.items(), key=lambda each: each[1], reverse=True):
        report(name, 100 * share, f"% of {label}")
    print("  Not called:", *sorted({probe.name for probe in probes} - set(best)))


def _probe_every_cache() -> list[_Probe]:
    """Must come before the project's modules are imported."""
    assert "games.engine.turn" not in sys.modules
    probes: list[_Probe] = []
    real = functools.lru_cache

    def probing(maxsize: Any = 128, typed: bool = False) -> Any:
        def decorate(function: Any) -> Any:
            cached = real(maxsize, typed)(function)
            module = getattr(function, "__module__", "")
            # SQLite's statement cache wraps our connection, which has no name.
            if not module.startswith(_OURS) or not hasattr(function, "__name__"):
                return cached
            probes.append(_Probe(cached))
            return probes[-1]

        return real(maxsize) if callable(maxsize) else decorate

    functools.lru_cache = probing  # which functools.cache calls too
    return probes


def _shares(probes: list[_Probe], work: Callable[[], object]) -> Iterator[tuple[str, float]]:
    for probe in probes:
        probe.reset()
    start = time.process_time()
    work()
    total = 1000 * (time.process_time() - start)
    used = [
        (probe, probe.calls, probe.cached.cache_info().hits - probe.before.hits, probe.sample[:])
        for probe in probes
        if probe.calls
    ]
    for probe, calls, hits, sample in used:
        without = probe.ms_a_call(probe.cached.__wrapped__, sample)
        yield probe.name, (hits * without - calls * probe.ms_a_call(probe.cached, sample)) / total


def _workloads(size: int) -> Iterator[tuple[str, Callable[[], object]]]:
    from benchmarks import crowd
    from benchmarks.engine import random_games
    from benchmarks.page_player import Request, fetch, signed_in
    from games.bots.matches import chooser
    from games.engine import turn
    from games.engine.dice import seeded_dice
    from games.engine.setup import new_game
    from games.maps import DEFAULT_MAP, built_in_maps

    def bots(level: str, actions: int) -> None:
        rng, choose = random.Random(1), chooser(level)
        state = opening = new_game(built_in_maps()[DEFAULT_MAP], 4)
        for _ in range(actions):
            assert state.seat is not None
            state, _events = turn.apply(state, state.seat, choose(state, rng), seeded_dice(rng))
            state = opening if state.seat is None else state

    yield "random games", lambda: random_games(3 * size)
    yield "normal bots", lambda: bots("normal", 1000 * size)
    yield "hard bots", lambda: bots("hard", 120 * size)
    users = crowd.new_users("player", 4)
    moves = list(islice(crowd.ordinary_moves(users), 20 + 100 * size))
    for move in moves[:20]:
        fetch(move)
    yield "moves", lambda: [fetch(move) for move in moves[20:]]
    game = crowd.played_game(users, 100).game
    for path in (f"/games/{game.pk}/", "/", "/rules/", "/games/new/"):
        page = Request(path, signed_in(users[0]))
        fetch(page)
        yield f"GET {path}", functools.partial(list, map(fetch, [page] * 5 * size))
