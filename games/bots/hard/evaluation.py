"""The mover's chance of winning the game if the turn ended here."""

from functools import lru_cache
from math import log, log1p

from games.bots.bit_masks import around, distances
from games.bots.hard.network import Networks
from games.bots.hard.pressure import pressure
from games.bots.hard.standing import Features, standing_of
from games.bots.player import Horizon
from games.bots.position import Land, Position
from games.engine.rules import Costs

# A win in hand beats one that only looks certain, or a bot far ahead would never take its shot.
_UNFINISHED = 0.98
_USUAL_ISLANDS = 21
_MOST_ISLANDS_SEEN = 48


def has_won(position: Position) -> bool:
    taken = position.me.land.bases | position.me.land.castle
    for rival in position.rivals:
        taken |= rival.land.castle
    return not position.rivals or taken == position.graph.everywhere


# A turn is searched afresh after each move, and meets many of the same positions again.
@lru_cache(maxsize=4096)
def evaluate(networks: Networks, position: Position, horizon: Horizon, posted: bool) -> float:
    """The mover's chance to win.

    Unless they are `posted`, the mover's fleets count as still free to take their posts.
    """
    if has_won(position):
        return 1.0
    return _UNFINISHED * networks.chance(features(position, horizon, posted))


def features(position: Position, horizon: Horizon, posted: bool) -> list[Features]:
    """The network's inputs for each rival: how the two stand, their threats, and the game.

    `inputs.py` names them.
    """
    graph, costs, me, rivals, foreign, _, _, numbers = position
    count, lands = len(rivals), tuple([rival.land for rival in rivals])
    mine = standing_of(graph, costs, me, foreign, count, numbers)
    found = []
    for place, rival in enumerate(rivals):
        third = foreign & ~rival.land.held
        theirs = standing_of(graph, costs, rival, third | me.land.held, count, numbers)
        against_them = (*lands[:place], me.land, *lands[place + 1 :])
        found.append(
            (
                *mine.features,
                *theirs.features,
                *pressure(graph, costs, me, mine, rival, lands, numbers),
                *pressure(graph, costs, rival, theirs, me, against_them, numbers),
                posted,
                place == 0,
                place == count - 1,
                count == 3,
                *_race(me.land, rival.land, horizon.turns_left, place < horizon.later_rivals),
                *_table(costs, graph.size),
                1 / distances(graph, third)[rival.land.castle] if third else 0.0,
                log1p((around(graph, third) & rival.land.held).bit_count()),
                numbers.rules.rolls - 1,
            )
        )
    return found


def _race(mine: Land, theirs: Land, turns_left: int | None, moves_later: bool) -> Features:
    """Who leads under a round limit, counting for more as it draws near."""
    if turns_left is None:
        return 0.0, 0.0, 0.0, 0.0
    urgency = 2 / (2 + turns_left)
    lead = (mine.castle | mine.bases).bit_count() - (theirs.castle | theirs.bases).bit_count()
    edge = lead or mine.cities.bit_count() - theirs.cities.bit_count()
    ahead = (edge > 0) - (edge < 0)
    return urgency, urgency * max(-6, min(6, lead)) / 2, urgency**2 * ahead, urgency * moves_later


@lru_cache(maxsize=32)
def _table(costs: Costs, islands: int) -> Features:
    prices = (costs.village, costs.army, costs.boat, costs.city)
    size = min(islands, _MOST_ISLANDS_SEEN) / _USUAL_ISLANDS
    return (*(log(sum(price) / 2) for price in prices), log(size))
