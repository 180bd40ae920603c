"""What one player could do to another in their next turn, as inputs to the network."""

from functools import lru_cache
from math import log1p, sqrt

from games.bots.bit_masks import Graph, around
from games.bots.budget import after_paying, how_many, spare_cards, strongest_force
from games.bots.hard.standing import Features, Standing
from games.bots.position import NO_ARMIES, Armies, Land, Realm, fleet_in
from games.bots.routes import Route, breakthrough, route
from games.bots.rule_numbers import RuleNumbers
from games.engine.cards import Cards
from games.engine.events import Defender
from games.engine.rules import Costs


def pressure(
    graph: Graph,
    costs: Costs,
    attacker: Realm,
    standing: Standing,
    victim: Realm,
    others: tuple[Land, ...],
    numbers: RuleNumbers,
) -> Features:
    """The inputs for what the attacker could do to the victim. `others` are all other lands."""
    owned, castle = attacker.land.castle | attacker.land.bases, victim.land.castle

    def effort(fleet_and_way: tuple[tuple[int, int, Armies], Route]) -> int:
        (_, boats, armies), way = fleet_and_way
        return way.toll + 20 * (not boats) - 20 * min(sum(armies), 3)

    ways = [
        (one, route(graph, owned & one.island, castle, others, numbers)) for one in standing.fleets
    ]
    (reach, boats, armies), way = min(ways, key=effort) if len(ways) > 1 else ways[0]
    hands, has_boat, length = standing.next_hands, boats > 0, len(way.islands)
    soon = (
        _strike(costs, numbers, hands, has_boat, armies, length, way.defenders)
        if way.direct
        else 0.0
    )
    later = _strike(costs, numbers, (standing.later_hand,), has_boat, armies, length, way.defenders)

    front, claims, exposed, approach, spoils = _front(graph, owned & reach, reach, victim.land)
    ready = raid = at_stake = 0.0
    if exposed:
        ready, raid = _raid(costs, numbers, hands, has_boat, armies != NO_ARMIES, approach, spoils)
        _, their_boats, (plain, single, double) = fleet_in(victim, exposed)
        at_stake = ready * log1p(their_boats + plain + 2 * single + 3 * double)
    return (
        min(way.toll / 100, 3),
        1 / (1 + way.toll / 20),
        min(length, 10) / 5,
        way.direct,
        2 * soon,
        sqrt(soon),
        2 * later,
        *front,
        raid / 2,
        ready,
        at_stake,
        claims,
    )


@lru_cache(maxsize=4096)
def _strike(
    costs: Costs,
    numbers: RuleNumbers,
    hands: tuple[Cards, ...],
    has_boat: bool,
    armies: Armies,
    length: int,
    defenders: tuple[Defender, ...],
) -> float:
    """The chance of taking the castle, averaged over the hands."""
    total = 0.0
    for hand in hands if length else ():
        if spare := spare_cards(costs, hand, length - 1, has_boat, numbers):
            total += breakthrough(
                strongest_force(costs, spare, armies, numbers)[0], defenders, numbers
            )
    return total / len(hands)


@lru_cache(maxsize=4096)
def _front(
    graph: Graph, ports: int, reach: int, land: Land
) -> tuple[Features, float, int, int, int]:
    """Features of the front and of the claims on it; the islands that a raid could get to; the
    villages to build before it starts; and the bases that it could sweep up."""
    targets = land.held & ~land.castle
    strong = targets & (land.defenses | land.guarded)
    weak = targets & ~strong
    facing = around(graph, ports) & targets
    near = around(graph, reach) & targets & ~facing
    swept = (facing | near) & weak
    for _ in range(3):
        swept |= around(graph, swept) & weak
    counted = (facing & weak & land.bases, facing & strong, near & weak, swept & land.bases)
    approach = not facing or (not facing & weak and near & weak > 0)
    return (
        tuple([log1p(islands.bit_count()) for islands in counted]),
        log1p((facing & ~land.bases).bit_count()),
        facing | near | swept,
        approach,
        (swept & land.bases).bit_count(),
    )


@lru_cache(maxsize=4096)
def _raid(
    costs: Costs,
    numbers: RuleNumbers,
    hands: tuple[Cards, ...],
    has_boat: bool,
    has_army: bool,
    approach: int,
    spoils: int,
) -> tuple[float, float]:
    """The chance of affording a raid, and the bases that the cards would carry it across."""
    ready = bases = 0
    for hand in hands:
        spare = spare_cards(costs, hand, approach, has_boat, numbers)
        if spare and not has_army:
            spare = after_paying(spare, costs.army, numbers)
        if spare:
            ready += 1
            bases += min(spoils, 1 + how_many(spare, costs.village, numbers=numbers))
    return ready / len(hands), bases / len(hands)
