"""A move's CPU against that of the last commit whose replies carried no sheets or scenes."""

import os
import sys

from benchmarks.beside_release import _TODAY, _compare, _contender, _folder_of

_PLAIN_REPLIES = "313539d"
_MOST = 1.2


def run(quick: bool) -> None:
    commit = os.environ.get("BENCHMARK_RELEASE", _PLAIN_REPLIES)
    with _folder_of(commit) as folder, _contender(folder) as old, _contender(_TODAY) as new:
        ratio = _compare("a move, with PostgreSQL", "moves", 30 if quick else 120, old, new)
    if ratio > _MOST:
        sys.exit(f"A move costs more than {_MOST} times what it did in {commit}.")
