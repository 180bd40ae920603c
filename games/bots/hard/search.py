"""A search of the rest of the mover's turn, through its purchases and the luck of its attacks.

The tree grows one position at a time, down the moves that look best or are least explored. A
position is worth its best move, or its evaluation if ending the turn is better.
"""

from collections.abc import Callable
from dataclasses import dataclass
from math import sqrt

from games.bots.hard.candidates import likely_moves
from games.bots.hard.evaluation import has_won
from games.bots.moves import Move, bought, lost, odds_of, won
from games.bots.position import Position
from games.bots.routes import strike

_CURIOSITY = 0.3
_PATIENCE = 4  # visits over which the benefit of the doubt for a strike halves
_LOSS_ATTENTION = 0.8


@dataclass(slots=True)
class _Node:
    position: Position
    if_ended: float
    value: float
    exhausted: bool
    branches: "list[_Branch] | None" = None


@dataclass(slots=True)
class _Branch:
    move: Move
    odds: float
    success: _Node
    failure: _Node
    hope: float  # the chance of a castle at the end of it, which a shallow look can't see
    visits: int = 0

    def value(self) -> float:
        return self.odds * self.success.value + (1 - self.odds) * self.failure.value

    def exhausted(self) -> bool:
        return self.success.exhausted and self.failure.exhausted

    def visit(self) -> _Node:
        """Shares visits between the two outcomes, about as the odds do."""
        self.visits += 1
        share = (1 - self.odds) * _LOSS_ATTENTION
        due = int(self.visits * share + 0.4) > int((self.visits - 1) * share + 0.4)
        if self.success.exhausted or (due and not self.failure.exhausted):
            return self.failure
        return self.success


class Search:
    def __init__(self, evaluate: Callable[[Position], float]) -> None:
        self._evaluate = evaluate
        self._nodes: dict[Position, _Node] = {}

    def best(self, position: Position, budget: int) -> tuple[float, Move | None]:
        """The position's value and its best move, after visiting about `budget` positions."""
        root, passes = self._node(position), 0
        while not root.exhausted and (not passes or passes + len(self._nodes) < budget):
            self._grow(root)
            passes += 1
        branch = max(root.branches or (), key=_Branch.value, default=None)
        return root.value, branch.move if branch and branch.value() > root.if_ended else None

    def _node(self, position: Position) -> _Node:
        node = self._nodes.get(position)
        if node is None:
            value = self._evaluate(position)
            node = self._nodes[position] = _Node(position, value, value, has_won(position))
        return node

    def _grow(self, node: _Node) -> None:
        if node.branches is None:
            node.branches = self._branches(node.position)
        elif open_branches := [branch for branch in node.branches if not branch.exhausted()]:
            doubt, to_gain = _CURIOSITY * sqrt(node.value * (1 - node.value) + 1e-4), 1 - node.value

            def promise(branch: _Branch) -> float:
                hope = branch.hope * to_gain * _PATIENCE / (_PATIENCE + branch.visits)
                return branch.value() + doubt / sqrt(1 + branch.visits) + hope

            self._grow(max(open_branches, key=promise).visit())
        node.value = max([node.if_ended, *map(_Branch.value, node.branches)])
        node.exhausted = all(map(_Branch.exhausted, node.branches))

    def _branches(self, position: Position) -> list[_Branch]:
        moves = likely_moves(position)
        chance, opening = strike(position) if moves else (0.0, None)
        if opening and opening not in moves:
            moves.append(opening)
        branches = []
        for move in moves:
            odds = odds_of(position, move) if move.target else 1.0
            success = self._node((won if move.target else bought)(position, move))
            failure = self._node(lost(position, move)) if odds < 1 else success
            branches.append(_Branch(move, odds, success, failure, chance * (move == opening)))
        return branches
