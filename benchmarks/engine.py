"""The speed of four-player games: random ones, and a trial's in the mixed field.

A random action is: find the legal ones, pick one, apply it.
"""

import random
import time

from benchmarks.measuring import report
from games.bots.trials.tally import MIXED, Tally
from games.engine.dice import seeded_dice
from games.engine.setup import new_game
from games.engine.turn import apply, options
from games.maps import DEFAULT_MAP, built_in_maps

_LAST_ROUND = 200
_TRIAL_GAMES = 500


def random_games(count: int) -> tuple[int, int]:
    """How many actions were played, and how many there were to pick from."""
    rng = random.Random(1)
    dice, board = seeded_dice(rng), built_in_maps()[DEFAULT_MAP]
    actions = listed = 0
    for _ in range(count):
        state = new_game(board, 4)
        while state.seat is not None and state.round <= _LAST_ROUND:
            legal = options(state)
            state, _events = apply(state, state.seat, rng.choice(legal), dice)
            actions, listed = actions + 1, listed + len(legal)
    return actions, listed


def trial_seconds(games: int, seed: int) -> float:
    """The CPU time that a whole trial on Four Havens takes, judging by so many of its games."""
    tally = Tally(new_game(built_in_maps()["four-havens"], 4), [MIXED] * 4, seed)
    start = time.process_time()
    for _ in range(games):
        tally.play_game()
    return (time.process_time() - start) * _TRIAL_GAMES / games


def run(quick: bool) -> None:
    start = time.process_time()
    actions, listed = random_games(2 if quick else 40)
    report("Actions a CPU second", actions / (time.process_time() - start))
    report("Legal actions to pick from for each, on average", listed / actions)
    seconds = trial_seconds(20 if quick else _TRIAL_GAMES, seed=2027)
    report(f"{_TRIAL_GAMES} Classic games on Four Havens (the target is 25)", seconds, "CPU s")
