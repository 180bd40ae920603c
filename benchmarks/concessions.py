"""How often a bot offers to concede, and how often it would have gone on to win."""

import random
import statistics

from benchmarks.measuring import report
from games.bots.conceding import is_hopeless
from games.bots.field import FIELD
from games.bots.matches import Chooser, chooser, play
from games.engine.setup import new_game
from games.maps import DEFAULT_MAP, built_in_maps


def run(quick: bool) -> None:
    for seats, games in ((2, 400), (4, 100)):
        _measure(seats, games // 10 if quick else games)


def _measure(seats: int, games: int) -> None:
    field: list[tuple[str, Chooser]] = [(level, chooser(level)) for level in ("easy", "normal")]
    field += [("normal", style) for style in FIELD.values()]
    wins, rounds_left = 0, []
    for number in range(games):
        rng = random.Random(f"1/{seats}/{number}")
        last = new_game(built_in_maps()[DEFAULT_MAP], seats)
        offered: dict[int, int] = {}
        last_round: dict[int, int] = {}
        levels, players = zip(*rng.choices(field, k=seats), strict=True)
        for state in play(last, players, rng):
            seat = last.seat
            if seat is not None and state.seat not in (seat, None) and last.phase != "setup":
                last_round[seat] = last.round
                if seat not in offered and is_hopeless(state, seat, levels[seat]):
                    offered[seat] = last.round
            last = state
        wins += last.winner in offered
        rounds_left += [last_round[seat] - first for seat, first in offered.items()]
    report(f"{games} games of {seats}: bots that offered", len(rounds_left))
    report("  of them, went on to win", wins)
    report("  turns that they went on to play, mean", statistics.fmean(rounds_left or [0]))
