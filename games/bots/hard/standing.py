"""How one player stands, as inputs to the network. `inputs.py` names them."""

from functools import lru_cache
from math import log1p, sqrt
from typing import NamedTuple

from games.bots.bit_masks import Graph, around, each, waters
from games.bots.budget import how_many, income, scarcity, spare_cards
from games.bots.position import Fleet, Realm, fleet_in
from games.bots.rule_numbers import RuleNumbers
from games.engine.cards import RESOURCES, Cards, gain, minus, plus
from games.engine.rules import Costs

Features = tuple[float, ...]


class Standing(NamedTuple):
    features: Features
    fleets: tuple[Fleet, ...]  # one for each of the player's waters, which is its `island`
    next_hands: tuple[Cards, ...]  # after the next turn's dice, by the first one's face
    later_hand: Cards  # after about two rounds


def standing_of(
    graph: Graph, costs: Costs, realm: Realm, foreign: int, rivals: int, numbers: RuleNumbers
) -> Standing:
    (castle, bases, cities, defenses, _, held), _, hand = realm
    fleets = tuple([fleet_in(realm, reach) for reach in waters(graph, castle | bases, foreign)])
    _, boats, armies = fleet_in(realm, held)
    stranded = sum(armies) - sum([sum(fleet.armies) for fleet in fleets if fleet.boats])
    economy, yields, savings = _economy(graph, costs, bases, cities, rivals, numbers)
    of_hand, next_hands = _hand_features(costs, hand, yields, boats > 0, numbers)
    gates = graph.neighbours[castle]
    features = (
        log1p(bases.bit_count()),
        log1p(cities.bit_count()),
        log1p(defenses.bit_count()),
        *economy,
        *_room(graph, costs, castle, bases, cities, foreign, rivals, numbers),
        len(fleets) > 1,
        min(gates.bit_count(), 8) / 4,
        (gates & defenses).bit_count() / gates.bit_count(),
        castle & bases > 0,
        *of_hand,
        boats > 0,
        boats > 1,
        *map(log1p, armies),
        log1p(stranded),
    )
    return Standing(features, fleets, next_hands, plus(hand, savings))


@lru_cache(maxsize=4096)
def _economy(
    graph: Graph, costs: Costs, bases: int, cities: int, rivals: int, numbers: RuleNumbers
) -> tuple[Features, tuple[Cards, ...], Cards]:
    """Features of the income; what a turn's dice may yield; the cards of two rounds."""
    supply = income(graph, bases, cities, rivals, numbers)
    yields = [[0] * len(RESOURCES) for _ in range(6)]
    for slot in range(len(RESOURCES)):
        yields[slot][slot] = 1
    for island in each(bases):
        pay = numbers.rules.own_roll_pay.of("city" if island & cities else "village")
        yields[graph.number[island] - 1][graph.resource[island]] += pay
    paces = [_per_round(supply, price, numbers) for price in (costs.village, costs.army)]
    features = map(sqrt, (*supply, *paces))
    savings = tuple(int(2 * cards + 0.65) for cards in supply)
    return tuple(features), _throws(yields, numbers.rules.rolls), savings


def _throws(by_face: list[list[int]], rolls: int) -> tuple[Cards, ...]:
    """What six turns yield, each opening with another face and together showing all equally."""
    throws = []
    for first, opening in enumerate(by_face):
        cards = tuple(opening)
        for face in [(first + step) % 6 for step in (1, 3)[: rolls - 1]]:
            cards = plus(cards, tuple(by_face[face]))
            if face == len(RESOURCES):  # wild; `_hand_features` picks for a wild first die
                cards = gain(cards, RESOURCES[cards.index(min(cards))])
        throws.append(cards)
    return tuple(throws)


def _per_round(supply: tuple[float, ...], price: Cards, numbers: RuleNumbers) -> float:
    """How often this income pays the price, when the bank makes up what it lacks."""
    rate = sum(supply) / sum(price)
    for _ in range(2):
        earned = spent = 0.0
        for cards, due in zip(supply, price, strict=True):
            worth = numbers.rules.bank_rate if cards < rate * due else 1
            earned += worth * cards
            spent += worth * due
        rate = earned / spent
    return rate


@lru_cache(maxsize=4096)
def _room(
    graph: Graph,
    costs: Costs,
    castle: int,
    bases: int,
    cities: int,
    foreign: int,
    rivals: int,
    numbers: RuleNumbers,
) -> Features:
    """Sites in reach, the need for the best of them, and free islands nearer than to any rival."""
    mine, theirs = castle | bases, foreign
    sites = sum(waters(graph, mine, foreign)) & ~bases
    supply = income(graph, bases, cities, rivals, numbers)
    resources = {graph.resource[site] for site in each(sites)}
    need = max([scarcity(costs, supply, resource) for resource in resources], default=0.0)
    seen, halves = mine | theirs, 0
    for _ in range(3):
        mine, theirs = around(graph, mine) & ~seen, around(graph, theirs) & ~seen
        halves += 2 * mine.bit_count() - (mine & theirs).bit_count()
        seen |= mine | theirs
    return log1p(sites.bit_count()), need, log1p(halves) / 2


@lru_cache(maxsize=4096)
def _hand_features(
    costs: Costs, hand: Cards, yields: tuple[Cards, ...], has_boat: bool, numbers: RuleNumbers
) -> tuple[Features, tuple[Cards, ...]]:
    hands = [plus(hand, more) for more in yields]
    left = minus(hands[-1], costs.village)
    hands[-1] = gain(hands[-1], RESOURCES[left.index(min(left))])  # the wild card
    villages = 0
    for rolled in hands:
        if spare := spare_cards(costs, rolled, 0, has_boat, numbers):
            villages += how_many(spare, costs.village, numbers=numbers)
    return (*map(log1p, hand), log1p(sum(hand)), sqrt(villages / 6)), tuple(hands)
