"""Hands and prices: a count for each resource, in the order of RESOURCES."""

import operator
from typing import Literal

from games.engine.fields import read_number, read_object, read_word
from games.engine.terms import all_counted, term
from languages.formats import listed
from languages.messages import t

Resource = Literal["wood", "brick", "wheat", "wool", "ore"]
Cards = tuple[int, ...]

RESOURCES: tuple[Resource, ...] = ("wood", "brick", "wheat", "wool", "ore")
NO_CARDS: Cards = (0, 0, 0, 0, 0)
_SLOT = {resource: slot for slot, resource in enumerate(RESOURCES)}
_MOST_OF_ONE = 1_000_000


def cards(wood: int = 0, brick: int = 0, wheat: int = 0, wool: int = 0, ore: int = 0) -> Cards:
    return (wood, brick, wheat, wool, ore)


def count_of(hand: Cards, resource: Resource) -> int:
    return hand[_SLOT[resource]]


def gain(hand: Cards, resource: Resource, count: int = 1) -> Cards:
    counts = list(hand)
    counts[_SLOT[resource]] += count
    return tuple(counts)


def plus(hand: Cards, more: Cards) -> Cards:
    return tuple(map(operator.add, hand, more))


def minus(hand: Cards, less: Cards) -> Cards:
    return tuple(map(operator.sub, hand, less))


def covers(hand: Cards, price: Cards) -> bool:
    return all(map(operator.ge, hand, price))


def missing(hand: Cards, price: Cards) -> Cards:
    return tuple(max(0, need - have) for have, need in zip(hand, price, strict=True))


def by_resource(hand: Cards) -> dict[Resource, int]:
    return dict(zip(RESOURCES, hand, strict=True))


def cards_to_json(hand: Cards) -> dict[Resource, int]:
    return {resource: count for resource, count in by_resource(hand).items() if count}


def read_cards(value: object, what: str) -> Cards:
    hand = NO_CARDS
    for name, count in read_object(value, what).items():
        resource = read_word(name, f"{what}: a resource", RESOURCES)
        hand = gain(hand, resource, read_number(count, f"{what}: {resource}", 0, _MOST_OF_ONE))
    return hand


def describe(hand: Cards) -> str:
    """As in "2 wood and 1 ore"."""
    return all_counted(cards_to_json(hand)) or t("no cards")


def describe_price(price: Cards) -> str:
    """As in "wood and wool", with counts only where a price needs them."""
    return describe(price) if max(price) > 1 else listed(map(term, cards_to_json(price)))


def describe_shortfall(hand: Cards, price: Cards) -> str:
    """As in "no wool and only 1 ore"."""
    return listed(
        [
            f"only {have} {resource}" if have else f"no {resource}"
            for resource, have, need in zip(RESOURCES, hand, price, strict=True)
            if have < need
        ]
    )
