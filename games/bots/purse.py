"""What cards will buy, with the bank's help."""

from functools import lru_cache
from math import log
from operator import sub

from games.bots.chart import Chart, each
from games.bots.position import Armies, one_more
from games.engine.building import UPGRADE_TOKENS
from games.engine.cards import RESOURCES, Cards
from games.engine.combat import THROWS, chances
from games.engine.income import OTHER_ROLL_PAY, OWN_ROLL_PAY
from games.engine.rules import Costs
from games.engine.trading import BANK_RATE

# What an army of each level does against a castle, on a scale on which armies add up.
FORCE = tuple(-log(1 - chances(level, "castle") / THROWS) for level in range(3))
_ENOUGH_ARMIES = 16


@lru_cache(maxsize=32768)
def after_paying(hand: Cards, price: Cards) -> Cards | None:
    """What is left, if trades draw on the largest pile as the engine's `bank_plan` has them."""
    left = list(map(sub, hand, price))
    owed = -sum([count for count in left if count < 0])
    if owed:
        left = [max(count, 0) for count in left]
    for _ in range(owed):
        if (most := max(left)) < BANK_RATE:
            return None
        left[left.index(most)] -= BANK_RATE
    return tuple(left)


@lru_cache(maxsize=16384)
def how_many(hand: Cards, price: Cards, most: int = 8) -> int:
    left = after_paying(hand, price) if most else None
    return 0 if left is None else 1 + how_many(left, price, most - 1)


@lru_cache(maxsize=16384)
def spare_cards(costs: Costs, hand: Cards, villages: int, has_boat: bool) -> Cards | None:
    """What is left for armies once the boat and the villages on the way are paid for."""
    boat = [0 if has_boat else count for count in costs.boat]
    price = tuple(villages * count + more for count, more in zip(costs.village, boat, strict=True))
    return after_paying(hand, price)


def army_price(costs: Costs, level: int) -> Cards:
    """Of the step that brings an army to this level."""
    return (costs.army, costs.upgrade1, costs.upgrade2)[level]


def can_raise(armies: Armies, level: int) -> bool:
    return not level or (armies[level - 1] > 0 and armies[level] < UPGRADE_TOKENS[level])


def raised(armies: Armies, level: int) -> Armies:
    return one_more(one_more(armies, level - 1, -1) if level else armies, level)


@lru_cache(maxsize=32768)
def muster(costs: Costs, hand: Cards, armies: Armies) -> tuple[Armies, tuple[int, ...]]:
    """The strongest force that the hand makes of these armies, and the levels to buy for it."""
    best, choice = 0.0, None
    for level in range(3):
        left = after_paying(hand, army_price(costs, level))
        if left is not None and can_raise(armies, level) and sum(armies) < _ENOUGH_ARMIES:
            per_card = (FORCE[level] - (level and FORCE[level - 1])) / (sum(hand) - sum(left))
            if per_card > best:
                best, choice = per_card, (level, left)
    if choice is None:
        return armies, ()
    force, later = muster(costs, choice[1], raised(armies, choice[0]))
    return force, (choice[0], *later)


@lru_cache(maxsize=8192)
def income(chart: Chart, bases: int, cities: int, rivals: int) -> tuple[float, ...]:
    """Cards of each resource in a round, the die's own card among them."""
    found = [1 / len(RESOURCES)] * len(RESOURCES)
    for island in each(bases):
        pay = OWN_ROLL_PAY["village"] + (rivals * OTHER_ROLL_PAY["city"] if island & cities else 0)
        found[chart.resource[island]] += pay / 6
    return tuple(found)


def scarcity(costs: Costs, supply: tuple[float, ...], resource: int) -> float:
    """How welcome more of a resource is: most of all when villages take it and little comes in."""
    return (0.5 + bool(costs.village[resource])) / (1 + 2 * supply[resource])
