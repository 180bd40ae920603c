"""Random four-player games. An action is: find the legal ones, pick one, apply it."""

import random
import time

from benchmarks.measuring import report
from games.engine.dice import seeded_dice
from games.engine.setup import new_game
from games.engine.turn import apply, options
from games.maps import DEFAULT_MAP, built_in_maps

_LAST_ROUND = 200


def run(quick: bool) -> None:
    rng = random.Random(1)
    dice, board = seeded_dice(rng), built_in_maps()[DEFAULT_MAP]
    actions = listed = 0
    start = time.process_time()
    for _ in range(2 if quick else 40):
        state = new_game(board, 4)
        while state.seat is not None and state.round <= _LAST_ROUND:
            legal = options(state)
            state, _events = apply(state, state.seat, rng.choice(legal), dice)
            actions, listed = actions + 1, listed + len(legal)
    report("Actions a CPU second", actions / (time.process_time() - start))
    report("Legal actions to pick from for each, on average", listed / actions)
