"""The hard bot's choice of its next action."""

import random
from collections.abc import Sequence
from functools import lru_cache

from games.bots.bit_masks import waters
from games.bots.castles import has_a_home_for_each, ranked_sites
from games.bots.hard.candidates import postings
from games.bots.hard.evaluation import evaluate
from games.bots.hard.network import Networks
from games.bots.hard.search import Search
from games.bots.moves import Move
from games.bots.player import Horizon, Player, horizon_of
from games.bots.position import Fleet, Position, fleet_in, position_of
from games.bots.styles import NORMAL
from games.engine.actions import PlaceCastle
from games.engine.dice import ScriptedDice
from games.engine.state import State
from games.engine.turn import apply

# Budgets count positions, not seconds, so that a busy machine plays the same game.
_TURN_BUDGET = 700
_MOVE_BUDGET = 200
_LEAST_BUDGET = 22  # about one look at every move
_ORDINARY_ISLANDS = 25
_MOST_POSTINGS = 3
_CASTLE_SITES = 12
_MOST_ROUTE_WORK = 3200  # islands times waters, which no map of under 57 islands can reach


class Strategist(Player):
    """The hard bot.

    Falls back on rules of thumb where a search before every move would be too much work.
    """

    def __init__(self, networks: Networks, most_positions: int = _MOVE_BUDGET) -> None:
        """Fewer `most_positions` for each move make a weaker, quicker player."""
        self._networks, self._most_positions = networks, most_positions

    def move(self, position: Position, horizon: Horizon) -> Move | None:
        budget = _budget(position)
        if budget < _LEAST_BUDGET:
            return NORMAL.move(position, horizon)
        return _think(self._networks, position, horizon, min(budget, self._most_positions))[1]

    def best_hand(self, choices: list[Position], horizon: Horizon) -> int:
        budget = _budget(choices[0])
        if budget < _LEAST_BUDGET:
            return NORMAL.best_hand(choices, horizon)
        share = min(budget, self._most_positions) // 3
        values = [_think(self._networks, choice, horizon, share)[0] for choice in choices]
        return values.index(max(values))

    def posts(self, position: Position, horizon: Horizon) -> Sequence[Fleet]:
        if is_too_scattered(position):
            return NORMAL.posts(position, horizon)
        best = position
        for _ in range(_MOST_POSTINGS):
            options = [best, *(position._replace(me=one) for one in postings(position, best.me))]
            best = max(options, key=lambda one: evaluate(self._networks, one, horizon, True))
            if best is options[0]:
                break
        return best.me.fleets

    def castle(self, state: State, seat: int, rng: random.Random) -> PlaceCastle:
        def prospects(site: PlaceCastle) -> float:
            start = apply(state, seat, site, ScriptedDice())[0]
            while start.phase == "setup" and start.seat is not None:
                start = apply(start, start.seat, ranked_sites(start, rng)[0], ScriptedDice())[0]
            position, horizon = position_of(start, seat), horizon_of(start, seat)
            # Rounded, so that the order of the ranking decides between sites that are alike.
            return round(evaluate(self._networks, position, horizon, False), 3)

        sites = ranked_sites(state, rng)[:_CASTLE_SITES]
        # On such a map, to stray from one's own corner is to be hemmed in by those who place later.
        return sites[0] if has_a_home_for_each(state) else max(sites, key=prospects)


def _budget(position: Position) -> int:
    """This move's share of the turn, given the moves to come and what a position costs to judge."""
    if is_too_scattered(position):
        return 0
    me, costs = position.me, position.costs
    price = min(2, sum(costs.village), sum(costs.army))
    moves_to_come = 1 + sum(me.hand) / price + sum(fleet_in(me, me.land.held).armies)
    cost = len(position.rivals) ** 0.7 * max(1, position.graph.size / _ORDINARY_ISLANDS) ** 0.6
    return int(min(_MOVE_BUDGET, _TURN_BUDGET / moves_to_come) / cost)


def is_too_scattered(position: Position) -> bool:
    """Whether the position is too much work to search.

    Judging a position takes a search of the map from each of every player's waters.
    """
    graph, taken = position.graph, position.foreign | position.me.land.held
    lands = [realm.land for realm in (position.me, *position.rivals)]
    groups = sum(len(waters(graph, one.castle | one.bases, taken & ~one.held)) for one in lands)
    return groups * graph.size > _MOST_ROUTE_WORK


# The sailing that a move takes leaves the position as it was, and needn't be thought about again.
@lru_cache(maxsize=64)
def _think(
    networks: Networks, position: Position, horizon: Horizon, budget: int
) -> tuple[float, Move | None]:
    return Search(lambda later: evaluate(networks, later, horizon, False)).best(position, budget)
