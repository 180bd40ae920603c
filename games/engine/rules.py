"""The recipe card and the house rules that a game is played by."""

from typing import Any, Literal, NamedTuple

from games.engine.cards import Cards, cards, cards_to_json, read_cards
from games.engine.errors import Malformed
from games.engine.fields import read_number, read_object, read_word

RULES_VERSION = 1
ROUND_LIMITS = (5, 200)
MAX_PRICE = 9

Purchase = Literal["boat", "village", "city", "army", "defense", "upgrade1", "upgrade2"]
PURCHASES: tuple[Purchase, ...] = (
    "boat",
    "village",
    "city",
    "army",
    "defense",
    "upgrade1",
    "upgrade2",
)


class Costs(NamedTuple):
    boat: Cards = cards(wood=1, wool=1)
    village: Cards = cards(wood=1, brick=1)
    city: Cards = cards(wheat=1, wool=1)  # on top of a village
    army: Cards = cards(wheat=1, ore=1)
    defense: Cards = cards(brick=1, ore=1)
    upgrade1: Cards = cards(wool=1)
    upgrade2: Cards = cards(wool=1, ore=1)

    def of(self, purchase: Purchase) -> Cards:
        return self[PURCHASES.index(purchase)]


STANDARD_COSTS = Costs()


class Rules(NamedTuple):
    costs: Costs = STANDARD_COSTS
    round_limit: int | None = None
    version: int = RULES_VERSION


STANDARD_RULES = Rules()


def read_rules(house_rules: object, version: int = RULES_VERSION) -> Rules:
    data = {} if house_rules is None else read_object(house_rules, "The house rules")
    limit = data.get("round_limit")
    return Rules(
        costs=STANDARD_COSTS if data.get("costs") is None else _read_costs(data["costs"]),
        round_limit=None if limit is None else read_number(limit, "The round limit", *ROUND_LIMITS),
        version=version,
    )


def house_rules_to_json(rules: Rules) -> dict[str, Any]:
    """Only what differs from the standard game."""
    changed = {
        purchase: cards_to_json(rules.costs.of(purchase))
        for purchase in PURCHASES
        if rules.costs.of(purchase) != STANDARD_COSTS.of(purchase)
    }
    found = {"costs": changed, "round_limit": rules.round_limit}
    return {key: value for key, value in found.items() if value}


def _read_costs(value: object) -> Costs:
    prices: dict[str, Cards] = {}
    for key, price in read_object(value, "The house prices").items():
        purchase = read_word(key, "What a house price is for", PURCHASES)
        prices[purchase] = read_cards(price, f"The price of {purchase}")
        if not 1 <= sum(prices[purchase]) <= MAX_PRICE:
            raise Malformed(f"The price of {purchase} must be 1 to {MAX_PRICE} cards in all.")
    return Costs(**prices)
