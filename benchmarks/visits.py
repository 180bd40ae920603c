"""How many of a player's turns standing orders would spare them, with bots for people."""

import random
from collections import Counter

from benchmarks.measuring import report
from games.bots.matches import chooser, play
from games.engine.outlook import is_idle, threats_to
from games.engine.setup import new_game
from games.maps import DEFAULT_MAP, built_in_maps


def run(quick: bool) -> None:
    for level in ("easy", "normal"):
        turns = sum((_count(level, seed) for seed in range(6 if quick else 300)), Counter[str]())
        baseline = turns["all"] / turns["seats"]
        report(f"{level}: turns of a player in a game (baseline)", baseline)
        for kind, label in (("idle", "ending idle turns"), ("empty", "saving up, at best")):
            left = (turns["all"] - turns[kind]) / turns["seats"]
            report(f"{level}: visits with orders for {label}", left, "", baseline)


def _count(level: str, seed: int) -> Counter[str]:
    seats = 2 + seed % 3
    start = new_game(built_in_maps()[DEFAULT_MAP], seats)
    states = list(play(start, [chooser(level)] * seats, random.Random(seed)))
    turns = Counter(seats=seats)
    for before, state, after in zip(states, states[1:], states[2:], strict=False):
        if (
            before.phase in ("income", "wild")
            and state.phase == "building"
            and state.seat is not None
        ):
            turns["all"] += 1
            if not threats_to(state, state.seat):
                turns["idle"] += is_idle(state, state.seat)
                turns["empty"] += after.phase == "income"
    return turns
