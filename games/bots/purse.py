"""What cards will buy, with the bank's help."""

from functools import lru_cache
from math import log

from games.bots.chart import Chart, each
from games.bots.position import Armies, one_more
from games.engine.building import UPGRADE_TOKENS
from games.engine.cards import RESOURCES, Cards, gain, minus
from games.engine.combat import THROWS, chances
from games.engine.income import OTHER_ROLL_PAY, OWN_ROLL_PAY
from games.engine.rules import Costs
from games.engine.trading import BANK_RATE, bank_plan

# What an army of each level does against a castle, on a scale on which armies add up.
FORCE = tuple(-log(1 - chances(level, "castle") / THROWS) for level in range(3))
_ENOUGH_ARMIES = 16


@lru_cache(maxsize=32768)
def after_paying(hand: Cards, price: Cards) -> Cards | None:
    trades = bank_plan(hand, price)
    if trades is None:
        return None
    for trade in trades:
        hand = gain(gain(hand, trade.give, -BANK_RATE), trade.get)
    return minus(hand, price)


@lru_cache(maxsize=16384)
def how_many(hand: Cards, price: Cards, most: int = 8) -> int:
    left = after_paying(hand, price) if most else None
    return 0 if left is None else 1 + how_many(left, price, most - 1)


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
def harvests(chart: Chart, bases: int) -> tuple[Cards, ...]:
    """How many of these bases yield each resource, for each face of the die."""
    counts = [[0] * len(RESOURCES) for _ in range(6)]
    for island in each(bases):
        counts[chart.number[island] - 1][chart.resource[island]] += 1
    return tuple(map(tuple, counts))


@lru_cache(maxsize=8192)
def income(chart: Chart, bases: int, cities: int, rivals: int) -> tuple[float, ...]:
    """Cards of each resource in a round, the die's own card among them."""
    found = [1 / len(RESOURCES)] * len(RESOURCES)
    for island in each(bases):
        pay = OWN_ROLL_PAY["village"] + (rivals * OTHER_ROLL_PAY["city"] if island & cities else 0)
        found[chart.resource[island]] += pay / 6
    return tuple(found)
