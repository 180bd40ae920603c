"""The way to a rival's castle, and the chance of taking it in one turn.

Every conquest can be built on at once and attacked from, so a full hand carries an army across
several islands in a turn. Most games are decided by such a strike.
"""

from functools import lru_cache
from heapq import heappop, heappush
from typing import NamedTuple

from games.bots.bit_masks import Graph, each, waters, within
from games.bots.budget import most_villages, spare_cards, strongest_force
from games.bots.moves import Move, attacks, defender_on, purchases
from games.bots.position import NO_ARMIES, Armies, Land, Position, best_level, count_in
from games.bots.rule_numbers import RuleNumbers
from games.engine.combat import THROWS, chances
from games.engine.events import Defender

# Roughly what it takes to get past a free island, in tenths of a card.
_FREE_ISLAND = 20
# In combat nothing can be built on a free island, so one behind an enemy's costs a turn.
_PAUSE = 30
_FAR = 300
_MOST_ARMIES_COUNTED = 200  # bounds the work; more would hardly add to the chance


class Route(NamedTuple):
    toll: int
    islands: tuple[int, ...]  # from the first to take, up to the castle
    defenders: tuple[Defender, ...]
    direct: bool  # can be gone in one turn


_NO_ROUTE = Route(_FAR, (), (), False)


@lru_cache(maxsize=16384)
def route(
    graph: Graph, starts: int, castle: int, lands: tuple[Land, ...], numbers: RuleNumbers
) -> Route:
    """The cheapest route from any of `starts` through the `lands` of others."""
    queue = [Route(0, (castle,), ("castle",), True)]
    seen, foreign = castle, 0
    for land in lands:
        seen |= land.castle
        foreign |= land.held
    while queue:
        toll, islands, defenders, direct = found = heappop(queue)
        neighbours = graph.neighbours[islands[0]]
        if neighbours & starts:
            return found
        for island in each(neighbours & ~seen):
            path = (island, *islands)
            if island & foreign:
                holder = next(land for land in lands if land.held & island)
                defender, paused = defender_on(holder, island), not islands[0] & foreign
                more = numbers.tolls[defender] + paused * _PAUSE
                heappush(
                    queue, Route(toll + more, path, (defender, *defenders), direct and not paused)
                )
            else:
                heappush(queue, Route(toll + _FREE_ISLAND, path, defenders, direct))
        seen |= neighbours
    return _NO_ROUTE


@lru_cache(maxsize=16384)
def breakthrough(armies: Armies, defenders: tuple[Defender, ...], numbers: RuleNumbers) -> float:
    """The chance that these armies, best first, beat all of the defenders."""
    # The chance of beating the last so many defenders, as the armies are added, weakest first.
    beaten = [1.0] + [0.0] * len(defenders)
    for level, count in enumerate(armies):
        all_odds = [
            chances(level, defender, numbers.rules) / THROWS for defender in reversed(defenders)
        ]
        for _ in range(min(count, _MOST_ARMIES_COUNTED)):
            for left, odds in enumerate(all_odds, start=1):
                beaten[left] = odds * beaten[left - 1] + (1 - odds) * beaten[left]
    return beaten[-1]


def strike(position: Position, least: float = 0.0) -> tuple[float, Move | None]:
    """The mover's best chance of taking a castle in this turn, and the next move towards it.

    There is no move for a chance below `least`.
    """
    graph, costs, me, rivals, foreign, fighting, conquered, numbers = position
    owned, best, plan = me.land.castle | me.land.bases, 0.0, None
    for reach in waters(graph, owned, foreign):
        boats, armies = count_in(me, reach)
        # Finding a route is slow, and most castles are too far: each stop takes a village.
        lanes = 1 + most_villages(costs, me.hand, boats > 0, armies != NO_ARMIES, numbers)
        for rival in rivals if lanes else ():
            castle = rival.land.castle
            if not within(graph, castle, lanes) & owned & reach:
                continue
            way = route(graph, owned & reach, castle, tuple([one.land for one in rivals]), numbers)
            spare = spare_cards(costs, me.hand, len(way.islands) - 1, boats > 0, numbers)
            if not way.direct or spare is None:
                continue
            free = sum(way.islands) & ~foreign
            if fighting and free & ~conquered:
                continue
            force, levels = strongest_force(costs, spare, armies, numbers)
            if fighting and not conquered & reach:
                force, levels = armies, ()
            if (chance := breakthrough(force, way.defenders, numbers)) > best:
                best, plan = chance, (reach, boats, way.islands[0], levels[:1], best_level(armies))
    return best, _next_move(position, *plan) if plan and best >= least else None


def _next_move(
    position: Position, reach: int, boats: int, island: int, levels: tuple[int, ...], best: int
) -> Move | None:
    buys = not boats or levels or not island & position.foreign
    options = [move for move in purchases(position) if move.sites & reach] if buys else []
    if not boats:
        wanted = [move for move in options if move.kind == "boat"]
    elif not island & position.foreign:
        wanted = [move for move in options if move.kind == "village" and move.sites == island]
    else:
        wanted = [move for move in options if move.kind == "army" and move.level in levels] or [
            move for move in attacks(position) if move.target == island and move.level == best
        ]
    return wanted[0] if wanted else None
