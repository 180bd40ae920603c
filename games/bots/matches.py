"""Whole games between bots, without a database."""

import random
import time
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any

from games.bots import choose
from games.engine.actions import Action
from games.engine.dice import seeded_dice
from games.engine.state import State
from games.engine.turn import apply, options

Chooser = Callable[[State, random.Random], Action]

RANDOM = "random"
LAST_ROUND = 200


def chooser(level: str) -> Chooser:
    return _any_action if level == RANDOM else partial(choose, level)


def play(state: State, players: Sequence[Chooser], rng: random.Random) -> Iterator[State]:
    """The position after each action, until the game or its last round is over."""
    dice = seeded_dice(random.Random(rng.getrandbits(64)))
    while state.seat is not None and state.round <= LAST_ROUND:
        state = apply(state, state.seat, players[state.seat](state, rng), dice)[0]
        yield state


class Tally:
    """A series of games from one start. With `rotate`, the players take the seats in turn."""

    def __init__(self, start: State, players: Sequence[Chooser], seed: int, rotate: bool) -> None:
        self._start, self._players, self._seed, self._rotate = start, list(players), seed, rotate
        self.wins_by_seat = [0] * len(players)
        self.wins_by_bot = [0] * len(players)
        self.games = self._rounds = self._actions = 0
        self._cpu_seconds = 0.0

    def play_game(self) -> None:
        shift = self.games % len(self._players) if self._rotate else 0
        seated = self._players[shift:] + self._players[:shift]
        began, last = time.process_time(), self._start
        for state in play(last, seated, random.Random(f"{self._seed}/{self.games}")):
            last = state
            self._actions += 1
        self._cpu_seconds += time.process_time() - began
        self.games += 1
        self._rounds += min(last.round, LAST_ROUND)
        if last.winner is not None:
            self.wins_by_seat[last.winner] += 1
            self.wins_by_bot[(last.winner + shift) % len(seated)] += 1

    def summary(self) -> dict[str, Any]:
        return {
            "games": self.games,
            "wins_by_seat": self.wins_by_seat,
            "wins_by_bot": self.wins_by_bot,
            "unfinished": self.games - sum(self.wins_by_seat),
            "mean_rounds": round(self._rounds / self.games, 1),
            "actions": self._actions,
            "actions_per_cpu_second": round(self._actions / max(self._cpu_seconds, 1e-6)),
        }


def _any_action(state: State, rng: random.Random) -> Action:
    return rng.choice(options(state))
