"""Today's code and a release's do the same work in turns, so that a busy machine slows both alike.

Fails if random games or a move through the page cost more than in the release.
"""

import os
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from benchmarks.measuring import report

_FIRST_RELEASE = "7def6b0"
_TODAY = Path(__file__).resolve().parent.parent


def run(quick: bool) -> None:
    release = os.environ.get("BENCHMARK_RELEASE", _FIRST_RELEASE)
    rounds = 30 if quick else 120
    with _folder_of(release) as folder, _contender(folder) as old, _contender(_TODAY) as new:
        games = _compare("an action of a random game", "random", rounds, old, new)
        _compare("the same, listing every legal action", "listed", rounds // 10, old, new)
        moves = _compare("a move through the page, with PostgreSQL", "moves", rounds, old, new)
    if slower := [name for name, ratio in (("random games", games), ("moves", moves)) if ratio > 1]:
        sys.exit(f"Slower than {release}: {' and '.join(slower)}.")


def _compare(label: str, work: str, rounds: int, *sides: "subprocess.Popen[str]") -> float:
    """Today's CPU time against the release's. The first round only warms up."""
    times = [_both(work, sides) for _ in range(rounds + 1)][1:]
    old, new = (1000 * statistics.mean(side) for side in zip(*times, strict=True))
    report(f"{label}: the release", old, "CPU µs")
    report("  today", new, "CPU µs", old)
    return float(new / old)


def _both(work: str, sides: "tuple[subprocess.Popen[str], ...]") -> list[float]:
    times = []
    for side in sides:
        assert side.stdin
        assert side.stdout
        print(work, file=side.stdin, flush=True)
        if not (answer := side.stdout.readline()):
            sys.exit("One side has stopped: see its error above.")
        times.append(float(answer))
    return times


def _contender(folder: Path) -> "subprocess.Popen[str]":
    return subprocess.Popen(
        [sys.executable, "-P", str(_TODAY / "benchmarks" / "_contender.py")],
        cwd=folder,
        env={**os.environ, "PYTHONPATH": str(folder), "PYTHONHASHSEED": "0"},
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
    )


@contextmanager
def _folder_of(release: str) -> Iterator[Path]:
    if Path(release).is_dir():
        yield Path(release).resolve()
        return
    archive = subprocess.run(["git", "archive", release], cwd=_TODAY, stdout=subprocess.PIPE)
    if archive.returncode:
        sys.exit(f"{release} is neither a folder nor a commit of this repository.")
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run(["tar", "-x", "-C", folder], input=archive.stdout, check=True)
        yield Path(folder).resolve()
