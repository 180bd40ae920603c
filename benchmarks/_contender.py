"""One side of `beside_release`, run as a script from the top of the code that it measures.

It reads the name of a piece of work from each line, does the next bit of it, and answers with the
CPU milliseconds that each action or request took. It may use only what every release has.
"""

import random
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from benchmarks.database import throwaway_site
from games.engine import turn
from games.engine.actions import Action
from games.engine.dice import seeded_dice
from games.engine.setup import new_game
from games.engine.state import State
from games.maps import DEFAULT_MAP, built_in_maps

_LAST_ROUND = 200
_ACTIONS_A_BIT = 2000
_MOVES_A_BIT = 10


def random_play(legal: Callable[[State], Sequence[Action]]) -> Iterator[float]:
    rng = random.Random(1)
    dice, opening = seeded_dice(rng), new_game(built_in_maps()[DEFAULT_MAP], 4)
    state = opening
    while True:
        start = time.process_time()
        for _ in range(_ACTIONS_A_BIT):
            if state.seat is None or state.round > _LAST_ROUND:
                state = opening
            assert state.seat is not None
            state, _events = turn.apply(state, state.seat, rng.choice(legal(state)), dice)
        yield 1000 * (time.process_time() - start) / _ACTIONS_A_BIT


def page_moves() -> Iterator[float]:
    """With PostgreSQL's CPU."""
    with throwaway_site():
        from benchmarks import crowd
        from benchmarks.page_player import _database_ms, fetch

        moves = crowd.ordinary_moves(crowd.new_users("player", 4))
        while True:
            requests = [next(moves) for _ in range(_MOVES_A_BIT)]
            start = 1000 * time.process_time() + _database_ms()
            for request in requests:
                fetch(request)
            yield (1000 * time.process_time() + _database_ms() - start) / _MOVES_A_BIT


def _serve() -> None:
    assert Path(turn.__file__).is_relative_to(Path.cwd()), "another copy of the code was imported"
    work = {
        "random": random_play(getattr(turn, "options", turn.legal_actions)),
        "listed": random_play(turn.legal_actions),
        "moves": page_moves(),
    }
    for line in sys.stdin:
        print(next(work[line.strip()]), flush=True)
    work.clear()  # which stops the database


if __name__ == "__main__":
    _serve()
