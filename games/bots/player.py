"""What every bot must answer, and how near the end of the game is."""

import random
from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import NamedTuple

from games.bots.castles import ranked_sites
from games.bots.moves import Move
from games.bots.position import Fleet, Position, position_among, position_of, realm_of, realms_of
from games.bots.steps import step_to_rest, step_towards
from games.engine.actions import Action, EndTurn, PickWild, PlaceCastle, Roll, Sail
from games.engine.cards import RESOURCES, gain
from games.engine.dice import ScriptedDice
from games.engine.state import State
from games.engine.turn import apply


class Horizon(NamedTuple):
    """How near the end of the game is."""

    turns_left: int | None  # of the mover's after this one, under a round limit
    later_rivals: int  # how many move after the mover in a round


def horizon_of(state: State, seat: int) -> Horizon:
    limit, later = state.rules.round_limit, len(state.hands) - 1 - seat
    for gone in state.out:
        later -= gone > seat
    return Horizon(limit and limit - state.round, later)


class Player(ABC):
    """The base class of the bots.

    Each answer must follow from its arguments alone, or a turn might never end.
    """

    @abstractmethod
    def move(self, position: Position, horizon: Horizon) -> Move | None:
        """The next move, or None to end the turn."""

    @abstractmethod
    def posts(self, position: Position, horizon: Horizon) -> Sequence[Fleet]:
        """Where the fleets wait for the next turn. With none, they stay where they are."""

    @abstractmethod
    def best_hand(self, choices: list[Position], horizon: Horizon) -> int:
        """The index of the best of some positions that differ only by the wild card."""

    def castle(self, state: State, seat: int, rng: random.Random) -> PlaceCastle:
        return ranked_sites(state, rng)[0]

    def __call__(self, state: State, rng: random.Random) -> Action:
        seat = state.seat
        if seat is None:
            raise ValueError("The game is over: nobody is to move.")
        if state.phase == "setup":
            return self.castle(state, seat, rng)
        if state.phase == "income":
            return Roll()
        realms = realms_of(state)
        position, horizon = position_among(realms, state, seat), horizon_of(state, seat)
        if state.phase == "wild":
            me = position.me
            hands = [me._replace(hand=gain(me.hand, resource)) for resource in RESOURCES]
            choices = [position._replace(me=realm) for realm in hands]
            return PickWild(RESOURCES[self.best_hand(choices, horizon)])
        if move := self.move(position, horizon):
            return step_towards(state, realms[seat], position, move)
        action = step_to_rest(state, realms[seat], position, self.posts(position, horizon))
        return EndTurn() if self._would_turn_back(state, seat, action) else action

    def _would_turn_back(self, state: State, seat: int, action: Action) -> bool:
        """Whether the bot would undo this sailing.

        To hold a conquered island again changes the Position, and may change the plan.
        """
        if not isinstance(action, Sail):
            return False
        if action.target not in state.conquered or action.target in state.islands:
            return False
        there = apply(state, seat, action, ScriptedDice())[0]
        position = position_of(there, seat)
        move = self.move(position, horizon_of(there, seat))
        realm = realm_of(there, seat)
        return move is not None and isinstance(step_towards(there, realm, position, move), Sail)
