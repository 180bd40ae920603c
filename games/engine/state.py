"""A game's position: the hands, the pieces on each island, and whose turn it is."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

from games.engine.board import Board
from games.engine.cards import Cards
from games.engine.errors import Refusal
from games.engine.rules import Rules

Phase = Literal["setup", "income", "wild", "building", "combat", "over"]
Base = Literal["village", "city"]
WonBy = Literal["elimination", "conquest", "round_limit"]


class Holding(NamedTuple):
    """One player's pieces on one island. `armies` lists levels in rising order."""

    seat: int
    castle: bool = False
    base: Base | None = None
    defense: bool = False
    boats: int = 0  # the fleet stays last, for `with_fleet`
    armies: tuple[int, ...] = ()

    @property
    def owned(self) -> bool:
        return self.castle or self.base is not None

    def with_fleet(self, boats: int, armies: tuple[int, ...]) -> "Holding":
        return type(self)(*self[:-2], boats, armies)


class State(NamedTuple):
    """A position. Nothing changes one: a move gives a new State."""

    board: Board
    rules: Rules
    hands: tuple[Cards, ...]
    islands: Mapping[str, Holding]  # only the held ones
    phase: Phase
    seat: int | None  # to move; None once the game is over
    round: int = 0
    conquered: frozenset[str] = frozenset()  # in this turn
    out: tuple[int, ...] = ()  # in order of leaving
    winner: int | None = None
    won_by: WonBy | None = None
    rolls_left: int = 0  # dice yet to throw in this turn; rules version 1 doesn't count them

    @property
    def seats_in(self) -> list[int]:
        return [seat for seat in range(len(self.hands)) if seat not in self.out]

    def held_by(self, seat: int) -> dict[str, Holding]:
        return {island: held for island, held in self.islands.items() if held.seat == seat}

    def holding_of(self, seat: int, island: str) -> Holding:
        """The seat's pieces on the island. Raises Refusal if it has none there."""
        holding = self.islands.get(island)
        if holding is None or holding.seat != seat:
            name = self.board.island(island).name
            raise Refusal("not_held", "You have no piece on {island}.", island=name)
        return holding

    def with_hand(self, seat: int, hand: Cards) -> "State":
        hands = list(self.hands)
        hands[seat] = hand
        return self._with_pieces(tuple(hands), self.islands)

    def with_holdings(self, changed: Mapping[str, Holding | None]) -> "State":
        """The position with these islands changed.

        A holding of None, or one without pieces, frees its island.
        """
        islands = dict(self.islands)
        for island, held in changed.items():
            if held and (held.boats or held.base or held.castle or held.armies):
                islands[island] = held
            else:
                islands.pop(island, None)
        return self._with_pieces(self.hands, islands)

    def _with_pieces(self, hands: tuple[Cards, ...], islands: Mapping[str, Holding]) -> "State":
        # Nearly every move comes here, and `_replace` is much slower.
        return State(self.board, self.rules, hands, islands, *self[4:])


def without_armies(armies: tuple[int, ...], leaving: tuple[int, ...]) -> tuple[int, ...] | None:
    """The armies that stay, or None if those leaving aren't all there."""
    for level in set(leaving):
        count = leaving.count(level)
        if armies.count(level) < count:
            return None
        first = armies.index(level)
        armies = armies[:first] + armies[first + count :]
    return armies
