"""Hands and prices: a count for each resource, in the order of RESOURCES."""

import operator
from typing import Literal

from games.engine.fields import Subject, field_of, read_number, read_object, read_word
from games.engine.terms import all_counted, counted_phrase, term_phrase
from languages.formats import listed
from languages.messages import Message, t

Resource = Literal["wood", "brick", "wheat", "wool", "ore"]
Cards = tuple[int, ...]

RESOURCES: tuple[Resource, ...] = ("wood", "brick", "wheat", "wool", "ore")
NO_CARDS: Cards = (0, 0, 0, 0, 0)
_SLOT = {resource: slot for slot, resource in enumerate(RESOURCES)}
_MOST_OF_ONE = 1_000_000
_NONE_OF = {
    # Translators: In a list after "have" or "has". Write 0 if "no" would change the verb.
    "wood": Message("no wood"),
    # Translators: In a list after "have" or "has". Write 0 if "no" would change the verb.
    "brick": Message("no brick"),
    # Translators: In a list after "have" or "has". Write 0 if "no" would change the verb.
    "wheat": Message("no wheat"),
    # Translators: In a list after "have" or "has". Write 0 if "no" would change the verb.
    "wool": Message("no wool"),
    # Translators: In a list after "have" or "has". Write 0 if "no" would change the verb.
    "ore": Message("no ore"),
}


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


def read_cards(value: object, what: Subject) -> Cards:
    hand = NO_CARDS
    for name, count in read_object(value, what).items():
        resource = read_word(name, Message("{place}: a resource", place=what), RESOURCES)
        hand = gain(hand, resource, read_number(count, field_of(what, resource), 0, _MOST_OF_ONE))
    return hand


def describe(hand: Cards) -> str:
    """As in "2 wood and 1 ore"."""
    return all_counted(cards_to_json(hand)) or t("no cards")


def describe_price(price: Cards) -> str:
    return listed(price_phrase(price))


def describe_shortfall(hand: Cards, price: Cards) -> str:
    return listed(shortfall_phrase(hand, price))


def cards_phrase(hand: Cards) -> list[Message]:
    """`describe`, as a value for a message that is worded later."""
    held = [counted_phrase(count, resource) for resource, count in cards_to_json(hand).items()]
    return held or [Message("no cards")]


def price_phrase(price: Cards) -> list[Message]:
    """As in "wood and wool", with counts only where a price needs them."""
    if max(price) > 1:
        return cards_phrase(price)
    return [
        # Translators: As in "It costs wood and wool." Write "1 {resource}" if it needs a figure.
        Message("{resource}", context="one card of a price", resource=term_phrase(resource))
        for resource in cards_to_json(price)
    ]


def shortfall_phrase(hand: Cards, price: Cards) -> list[Message]:
    """As in "no wool and only 1 ore"."""
    return [
        # Translators: In a list after "have" or "has", as in "only 1 ore".
        Message("only {cards}", cards=counted_phrase(have, resource))
        if have
        else _NONE_OF[resource]
        for resource, have, need in zip(RESOURCES, hand, price, strict=True)
        if have < need
    ]
