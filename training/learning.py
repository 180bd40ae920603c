"""Plays games in batches, and after each learns from it and from earlier ones."""

import random
from collections import deque
from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import Any

import numpy as np

from games.bots.hard.strategist import Strategist
from games.bots.matches import Chooser
from training.experience import Batch, Trail, trails
from training.model import TABLES, Descent, QuickNetworks, fresh, read, written
from training.tables import Explorer, any_start, any_style, positions

QUICK_SEARCH = 12  # positions for each move: one look at every move, and little more

_GAMES_A_BATCH = 40
_EXAMPLES_A_STEP = 256
_BATCHES_KEPT = 150
_BATCHES_REVISITED = 11
_CHEAP_BATCHES_IN_SELF_PLAY = 15
_OWN_KIND = 0.5  # of the rivals in self-play


class Learner:
    """Trains the networks.

    Nothing depends on the number of games to come, so a checkpoint is a shorter run's result.
    """

    def __init__(
        self,
        seed: int,
        start: Mapping[str, Any] | None = None,
        only: Collection[str] = (),
        paces: Sequence[int] = (1, 2, 3),
    ) -> None:
        self._seed, self._paces, self._rng = seed, paces, np.random.default_rng(seed)
        self._descents = {
            table: Descent(read(start[table]) if start else fresh(self._rng), only)
            for table in TABLES
        }
        self._memory: deque[Batch] = deque(maxlen=_BATCHES_KEPT)
        self.games = 0

    def weights(self) -> dict[str, Any]:
        return {table: written(descent.average) for table, descent in self._descents.items()}

    def watch(self, games: int, rate: float) -> Iterator[int]:
        """Learns from games between rules of thumb. Yields the games of each batch."""
        for count in _batches(games):
            self._learn([trail for _ in range(count) for trail in self._game(None)], rate)
            yield count

    def practise(self, games: int, rate: float) -> Iterator[int]:
        """Learns from its own turns, against itself and rules of thumb."""
        while len(self._memory) > _CHEAP_BATCHES_IN_SELF_PLAY:
            self._memory.popleft()
        for count in _batches(games):
            networks = QuickNetworks(*(self._descents[table].average for table in TABLES))
            player = Strategist(networks, QUICK_SEARCH)
            self._learn([trail for _ in range(count) for trail in self._game(player)], rate)
            yield count

    def _game(self, own: Chooser | None) -> list[Trail]:
        rng = random.Random(f"training/{self._seed}/{self.games}")
        self.games += 1
        start = any_start(rng, self._paces)
        players: list[Chooser] = [Explorer(any_style(rng)) for _ in start.hands]
        seats = list(range(len(players)))
        if own:
            sure = rng.choice(seats)
            seats = [seat for seat in seats if seat == sure or rng.random() < _OWN_KIND]
            players = [own if seat in seats else any_style(rng) for seat in range(len(players))]
        return trails(start, positions(start, players, rng), seats)

    def _learn(self, found: list[Trail], rate: float) -> None:
        earlier = self._rng.permutation(len(self._memory))[:_BATCHES_REVISITED]
        batches = [Batch(found), *(self._memory[at] for at in earlier)]
        self._memory.append(batches[0])
        networks = {table: descent.average for table, descent in self._descents.items()}
        examples = [batch.examples(networks) for batch in batches]
        for table, descent in self._descents.items():
            columns = zip(*(each[table] for each in examples), strict=True)
            inputs, present, targets = map(np.concatenate, columns)
            order = self._rng.permutation(len(targets))
            for first in range(0, len(order), _EXAMPLES_A_STEP):
                some = order[first : first + _EXAMPLES_A_STEP]
                descent.step(inputs[some], present[some], targets[some], rate)


def _batches(games: int) -> list[int]:
    return [min(_GAMES_A_BATCH, games - done) for done in range(0, games, _GAMES_A_BATCH)]
