"""How often each bot wins against the field, and the CPU time of its turns."""

import random
import statistics
import time

from benchmarks.measuring import report
from games.bots.field import FIELD
from games.bots.matches import Chooser, chooser
from games.bots.trials.tally import Tally
from games.engine.actions import Action
from games.engine.setup import new_game
from games.engine.state import State
from games.maps import DEFAULT_MAP, built_in_maps

_SEED = 1


class TimedBot:
    """Adds up the CPU seconds of all the calls in each turn."""

    def __init__(self, level: str) -> None:
        self._choose = chooser(level)
        self.turns: list[float] = []

    def __call__(self, state: State, rng: random.Random) -> Action:
        if state.phase in ("setup", "income"):
            self.turns.append(0.0)
        began = time.process_time()
        action = self._choose(state, rng)
        self.turns[-1] += time.process_time() - began
        return action


def run(quick: bool) -> None:
    games = 6 if quick else 60
    rusher, farmer, raider, turtle = FIELD
    tables = [*([name] for name in FIELD), [rusher, turtle], [rusher, farmer, raider]]
    for level in ("normal", "hard"):
        bot = TimedBot(level)
        for table in tables:
            wins = _wins([bot, *(FIELD[name] for name in table)], games)
            report(f"{level} against {', '.join(table)}", 100 * wins / games, f"% of {games}")
        report(f"{level}: CPU time of a turn, mean", 1000 * statistics.mean(bot.turns), "ms")
        report(f"{level}: the longest of {len(bot.turns):,} turns", 1000 * max(bot.turns), "ms")


def _wins(players: list[Chooser], games: int) -> int:
    tally = Tally(new_game(built_in_maps()[DEFAULT_MAP], len(players)), players, _SEED, rotate=True)
    for _ in range(games):
        tally.play_game()
    return tally.wins_by_bot[0]
