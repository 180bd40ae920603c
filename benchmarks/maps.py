"""How fair the seats of a map are, and how often a player is out before they have played.

BENCHMARK_MAPS=three-crowns:3,known-world:2 measures other tables than the suggested ones, and
BENCHMARK_GAMES sets how many games the mixed field plays at each.
"""

import math
import os
from collections import Counter

from games.bots.field import Result, advised, play_series
from games.bots.styles import NORMAL
from games.engine.rules import PACES, STANDARD_RULES
from games.engine.setup import SEAT_COUNTS, new_game
from games.maps import built_in_maps, suggested_map

_SEED = 2026
_ENOUGH_ROLLS = 8


def run(quick: bool) -> None:
    games = int(os.environ.get("BENCHMARK_GAMES", 48 if quick else 600))
    for key, seats in _tables():
        for rolls, pace in PACES.items():
            start = new_game(built_in_maps()[key], seats, STANDARD_RULES.at_pace(rolls))
            print(f"  {key}, {seats} players, {pace}")
            _report("mixed", play_series(start, games, _SEED), seats)
            _report("normal", play_series(start, games // 4, _SEED, (NORMAL,), (advised,)), seats)


def _tables() -> list[tuple[str, int]]:
    if asked := os.environ.get("BENCHMARK_MAPS"):
        pairs = (table.split(":") for table in asked.split(","))
        return [(key, int(seats)) for key, seats in pairs]
    return [(suggested_map(seats), seats) for seats in SEAT_COUNTS]


def _report(field: str, results: list[Result], seats: int) -> None:
    games, wins = len(results), Counter(result.winner for result in results)
    shares = ", ".join(f"{wins[seat] / games:.1%}" for seat in range(seats))
    error = 100 * math.sqrt((seats - 1) / games) / seats
    early = [result for result in results if result.fewest_rolls < _ENOUGH_ROLLS]
    over = sum(result.most_rolls < _ENOUGH_ROLLS for result in early)
    print(
        f"    {games} {field}: seats win {shares} (standard error {error:.1f}); "
        f"before {_ENOUGH_ROLLS} rolls someone is out in {len(early) / games:.1%}, "
        f"and it is won in {over / games:.1%}; {wins[None]} unfinished",
        flush=True,
    )
