import random
from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import NamedTuple

from games.bots.castles import castle_site
from games.bots.moves import Move
from games.bots.position import Fleet, Position, position_of
from games.bots.steps import step_to_rest, step_towards
from games.engine.actions import Action, PickWild, Roll
from games.engine.cards import RESOURCES, gain
from games.engine.state import State


class Horizon(NamedTuple):
    """What a Position leaves out because only the plan for a whole turn depends on it."""

    turns_left: int | None  # of the mover's after this one, under a round limit
    later_rivals: int  # how many move after the mover in a round


class Player(ABC):
    """Each answer must follow from its arguments alone, or a turn might never end."""

    @abstractmethod
    def move(self, position: Position, horizon: Horizon) -> Move | None:
        """None ends the turn."""

    @abstractmethod
    def posts(self, position: Position, horizon: Horizon) -> Sequence[Fleet]:
        """Where the fleets wait for the next turn. With none, they stay where they are."""

    @abstractmethod
    def best_hand(self, choices: list[Position], horizon: Horizon) -> int:
        """The index of the best of positions that differ by the wild card."""

    def __call__(self, state: State, rng: random.Random) -> Action:
        seat = state.seat
        if seat is None:
            raise ValueError("The game is over: nobody is to move.")
        if state.phase == "setup":
            return castle_site(state, rng)
        if state.phase == "income":
            return Roll()
        position, limit = position_of(state, seat), state.rules.round_limit
        later = sum(other > seat for other in state.seats_in)
        horizon = Horizon(limit and limit - state.round, later)
        if state.phase == "wild":
            me = position.me
            hands = [me._replace(hand=gain(me.hand, resource)) for resource in RESOURCES]
            choices = [position._replace(me=realm) for realm in hands]
            return PickWild(RESOURCES[self.best_hand(choices, horizon)])
        if move := self.move(position, horizon):
            return step_towards(state, seat, position, move)
        return step_to_rest(state, seat, position, self.posts(position, horizon))
