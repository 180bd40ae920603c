"""What cards will buy, with the bank's help."""

from bisect import bisect_left
from functools import lru_cache

from games.bots.bit_masks import Graph, each
from games.bots.position import Armies, one_more
from games.bots.rule_numbers import RuleNumbers
from games.engine.cards import NO_CARDS, RESOURCES, Cards, gain, minus, plus
from games.engine.income import pay_per_round
from games.engine.rules import PURCHASES, Costs, Purchase
from games.engine.trading import bank_plan, can_pay

ARMY_STEPS: tuple[Purchase, ...] = ("army", "upgrade1", "upgrade2")  # by the level that they give
_ENOUGH_ARMIES = 16


@lru_cache(maxsize=32768)
def after_paying(hand: Cards, price: Cards, numbers: RuleNumbers) -> Cards | None:
    """What is left after the trades of the engine's `bank_plan`, and the price."""
    left, rate = minus(hand, price), numbers.rules.bank_rate
    if min(left) >= 0:
        return left
    if (trades := bank_plan(hand, price, rate)) is None:
        return None
    for trade in trades:
        left = gain(gain(left, trade.give, -rate), trade.get)
    return left


@lru_cache(maxsize=16384)
def affordable(costs: Costs, hand: Cards, numbers: RuleNumbers) -> dict[str, int]:
    """What the hand can pay for, each with the cards that are lost to the bank on the way."""
    rate = numbers.rules.bank_rate
    return {
        purchase: len(trades) * (rate - 1)
        for purchase, price in zip(PURCHASES, costs, strict=True)
        if (trades := bank_plan(hand, price, rate)) is not None
    }


@lru_cache(maxsize=16384)
def how_many(hand: Cards, price: Cards, numbers: RuleNumbers, most: int = 8) -> int:
    left = after_paying(hand, price, numbers) if most else None
    return 0 if left is None else 1 + how_many(left, price, numbers, most - 1)


@lru_cache(maxsize=16384)
def spare_cards(
    costs: Costs, hand: Cards, villages: int, has_boat: bool, numbers: RuleNumbers
) -> Cards | None:
    """What is left for armies once the boat and the villages on the way are paid for."""
    boat = [0 if has_boat else count for count in costs.boat]
    price = tuple(villages * count + more for count, more in zip(costs.village, boat, strict=True))
    return after_paying(hand, price, numbers)


@lru_cache(maxsize=16384)
def most_villages(
    costs: Costs, hand: Cards, has_boat: bool, has_army: bool, numbers: RuleNumbers
) -> int:
    """How many villages the hand pays for besides a boat and an army. -1 if not even those."""
    outfit = plus(NO_CARDS if has_boat else costs.boat, NO_CARDS if has_army else costs.army)

    def too_many(villages: int) -> bool:
        price = plus(outfit, tuple([villages * count for count in costs.village]))
        return not can_pay(hand, price, numbers.rules.bank_rate)

    return bisect_left(range(sum(hand) + 1), True, key=too_many) - 1


def army_price(costs: Costs, level: int) -> Cards:
    """The price of the step that brings an army to this level."""
    return (costs.army, costs.upgrade1, costs.upgrade2)[level]


def can_raise(armies: Armies, level: int, numbers: RuleNumbers) -> bool:
    return not level or (armies[level - 1] > 0 and armies[level] < numbers.rules.tokens_for(level))


def raised(armies: Armies, level: int) -> Armies:
    return one_more(one_more(armies, level - 1, -1) if level else armies, level)


@lru_cache(maxsize=32768)
def strongest_force(
    costs: Costs, hand: Cards, armies: Armies, numbers: RuleNumbers
) -> tuple[Armies, tuple[int, ...]]:
    """The strongest force that the hand makes of these armies, and the levels to buy for it."""
    best, choice, worth = 0.0, None, numbers.force
    for level in range(3):
        left = after_paying(hand, army_price(costs, level), numbers)
        if left is not None and can_raise(armies, level, numbers) and sum(armies) < _ENOUGH_ARMIES:
            per_card = (worth[level] - (level and worth[level - 1])) / (sum(hand) - sum(left))
            if per_card > best:
                best, choice = per_card, (level, left)
    if choice is None:
        return armies, ()
    force, later = strongest_force(costs, choice[1], raised(armies, choice[0]), numbers)
    return force, (choice[0], *later)


@lru_cache(maxsize=8192)
def income(
    graph: Graph, bases: int, cities: int, rivals: int, numbers: RuleNumbers
) -> tuple[float, ...]:
    """Cards of each resource in a round, with one card from the dice whatever the pace."""
    found = [1 / len(RESOURCES)] * len(RESOURCES)
    for island in each(bases):
        pay = pay_per_round("city" if island & cities else "village", rivals + 1, numbers.rules)
        found[graph.resource[island]] += pay / 6
    return tuple(found)


def scarcity(costs: Costs, supply: tuple[float, ...], resource: int) -> float:
    """How welcome more of a resource is: most of all when villages take it and little comes in."""
    return (0.5 + bool(costs.village[resource])) / (1 + 2 * supply[resource])
