"""What the players saw as they ended their turns, and what came of it."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from games.bots.hard.evaluation import features
from games.bots.hard.inputs import INPUTS
from games.bots.hard.standing import Features
from games.bots.player import horizon_of
from games.bots.position import position_of, realm_of
from games.engine.state import State
from training.model import TABLES, Array, Layers, predict

_TRUST_IN_RESULT = 0.65  # λ
_HASTE = 0.996  # a win is worth this much a turn earlier, so that the bot finishes games


class Trail(NamedTuple):
    """One seat's game."""

    ends: list[tuple[list[Features], list[Features]]]  # with its fleets gathered, and posted
    result: float | None  # None if the game was cut short


class Examples(NamedTuple):
    inputs: Array
    present: Array
    targets: Array


def trails(before: State, states: Iterable[State], seats: Collection[int]) -> list[Trail]:
    ends: dict[int, list[tuple[list[Features], list[Features]]]] = {seat: [] for seat in seats}
    for state in states:
        seat = before.seat
        passed_on = state.phase == "income" and state.seat != seat
        if seat in ends and (passed_on or state.won_by == "round_limit"):
            position, horizon = position_of(state, seat), horizon_of(before, seat)
            posted = position._replace(me=realm_of(state, seat))
            ends[seat].append((features(position, horizon, False), features(posted, horizon, True)))
        before = state
    return [
        Trail(found, float(before.winner == seat) if _is_decided(before, seat) else None)
        for seat, found in ends.items()
    ]


def _is_decided(last: State, seat: int) -> bool:
    return last.phase == "over" or seat in last.out


class Batch:
    """Some games as arrays. Targets are worked out anew at each use, by the weights of the time."""

    def __init__(self, found: Sequence[Trail]) -> None:
        self._trails = [(len(trail.ends), trail.result) for trail in found]
        seen = [rivals for trail in found for end in trail.ends for rivals in end]
        self._size = len(seen)
        self._tables = {}
        for table, most in zip(TABLES, (1, 3), strict=True):
            places = [at for at, rivals in enumerate(seen) if (len(rivals) > 1) == (most > 1)]
            inputs = np.zeros((len(places), most, len(INPUTS)), np.float32)
            present = np.zeros((len(places), most), np.float32)
            for row, at in enumerate(places):
                inputs[row, : len(seen[at])] = seen[at]
                present[row, : len(seen[at])] = 1
            self._tables[table] = (np.array(places, int), inputs, present)

    def examples(self, networks: Mapping[str, Layers]) -> dict[str, Examples]:
        """A target blends the result with the seat's later evaluations: TD(λ)."""
        guesses = np.zeros(self._size)
        for table, (places, inputs, present) in self._tables.items():
            guesses[places] = predict(networks[table], inputs, present)
        posted, returns = guesses[1::2].tolist(), []
        for length, result in reversed(self._trails):
            outcome = result
            for _ in range(length):
                guess = posted.pop()
                outcome = guess if outcome is None else outcome
                returns.append(outcome)
                outcome = _HASTE * (guess + _TRUST_IN_RESULT * (outcome - guess))
        targets = np.array(returns[::-1], np.float32).repeat(2)
        return {
            table: Examples(inputs, present, targets[places])
            for table, (places, inputs, present) in self._tables.items()
        }
