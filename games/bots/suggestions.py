"""What "Suggest a move" plays: the hard bot's next step, thought about once."""

import random
from collections.abc import Iterator, Sequence

from games.bots import HARD
from games.bots.moves import Move
from games.bots.player import Horizon, Player
from games.bots.position import Fleet, Position
from games.engine.actions import Action, BankTrade, BeginCombat, PlaceCastle, Sail
from games.engine.dice import ScriptedDice
from games.engine.state import State
from games.engine.turn import apply

MEANS = (BankTrade, Sail, BeginCombat)
_LONGEST = 20  # the most actions that the page may post as one step


class _Resolved(Player):
    """The hard bot, keeping to its first answers: a search after every bank trade is too slow."""

    def __init__(self) -> None:
        self._moves: list[Move | None] = []
        self._posts: Sequence[Fleet] | None = None

    def move(self, position: Position, horizon: Horizon) -> Move | None:
        self._moves = self._moves or [HARD.move(position, horizon)]
        return self._moves[0]

    def posts(self, position: Position, horizon: Horizon) -> Sequence[Fleet]:
        if self._posts is None:
            self._posts = HARD.posts(position, horizon)
        return self._posts

    def best_hand(self, choices: list[Position], horizon: Horizon) -> int:
        return HARD.best_hand(choices, horizon)

    def castle(self, state: State, seat: int, rng: random.Random) -> PlaceCastle:
        return HARD.castle(state, seat, rng)


def suggested_step(state: State, seed: str = "") -> Iterator[tuple[State, Action]]:
    """A purchase, an attack or the turn's end, after the trades and sailing that it takes.

    Each action comes with the position in which it is taken. Only a castle's site needs a seed.
    """
    player, rng, seat = _Resolved(), random.Random(seed), state.seat
    assert seat is not None
    for _ in range(_LONGEST):
        yield state, (action := player(state, rng))
        if not isinstance(action, MEANS):
            return
        state, _ = apply(state, seat, action, ScriptedDice())
