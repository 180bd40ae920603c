"""Every number that a game is played by: those of its rules version, and its house rules.

Games and records name their version, so a released version never changes: add another.
"""

from collections.abc import Sequence
from typing import Any, Literal, NamedTuple

from games.engine.cards import RESOURCES, Cards, cards, cards_to_json, read_cards
from games.engine.errors import Malformed
from games.engine.fields import Subject, field_of, read_list, read_number, read_object, read_word
from languages.messages import Message

RULES_VERSION = 1  # what a new game is played by, unless its house rules need a later one
_PACED_VERSION = 2  # version 1 with the house rule `rolls`
_NUMBERS_VERSION = 3  # version 2 with house rules for all the other numbers
PACES = {  # by the rolls of a turn
    1: Message("Classic", context="pace"),
    2: Message("Brisk", context="pace"),
    3: Message("Swift", context="pace"),
}
ROUND_LIMITS = (5, 200)
MAX_PRICE = 9
STARTING_CARDS = (0, 5)  # of each resource
BANK_RATES = (2, 5)
UPGRADE_TOKENS = (0, 9)
PAYOUTS = (0, 4)
COMBAT_BONUSES = (-5, 5)
_TABLES = {  # the house rules that change line by line: their names in messages, and their limits
    "own_roll_pay": (Message("The pay on your own roll"), PAYOUTS),
    "other_roll_pay": (Message("The pay on another player’s roll"), PAYOUTS),
    "combat_table": (Message("The combat table"), COMBAT_BONUSES),
}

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


class Payout(NamedTuple):
    """The cards that a base pays when its island's number is rolled."""

    village: int
    city: int

    def of(self, base: Literal["village", "city"]) -> int:
        return self.city if base == "city" else self.village


class CombatTable(NamedTuple):
    """What each kind of defender adds to its die."""

    castle: int
    defense: int
    army: int
    city: int
    village: int

    def of(self, defender: str) -> int | None:
        """The defender's bonus. None for boats, which lose without dice."""
        return None if defender == "boats" else int(getattr(self, defender))


class Rules(NamedTuple):
    """The numbers that one game is played by. The defaults are those of version 1."""

    costs: Costs = Costs()
    round_limit: int | None = None
    version: int = 1
    starting_hand: Cards = cards(wood=1, brick=1, wheat=1, wool=1, ore=1)
    upgrade_tokens: tuple[int, int] = (3, 1)  # one player's armies of level 1, and of level 2
    bank_rate: int = 2  # cards given for one
    own_roll_pay: Payout = Payout(village=2, city=2)
    other_roll_pay: Payout = Payout(village=0, city=1)
    combat_table: CombatTable = CombatTable(castle=3, defense=2, army=0, city=-1, village=-2)
    rolls: int = 1  # in a turn: the pace

    @property
    def knows_rolls(self) -> bool:
        """Whether `rolls` is a house rule of this version, and `rolls_left` part of a position."""
        return self.version >= _PACED_VERSION

    @property
    def knows_numbers(self) -> bool:
        """Whether the starting hand, bank, tokens, payouts and combat table are house rules."""
        return self.version >= _NUMBERS_VERSION

    @property
    def pace(self) -> str:
        return str(PACES[self.rolls])

    def at_pace(self, rolls: int) -> "Rules":
        """These rules with so many rolls in a turn.

        Only a game of several rolls leaves version 1, so older readers can read the rest.
        """
        version = max(self.version, _PACED_VERSION) if rolls > 1 else self.version
        return self._replace(rolls=rolls, version=version)

    def rolls_in(self, round_: int, seat: int) -> int:
        """How many times the seat rolls in this round.

        The first turn of all has one fewer, since moving first is otherwise worth too much.
        """
        return max(self.rolls - 1, 1) if (round_, seat) == (1, 0) else self.rolls

    def tokens_for(self, level: int) -> int:
        """How many of one player's armies may have this upgraded level."""
        return self.upgrade_tokens[level - 1]

    @property
    def top_level(self) -> int:
        """The highest level that the upgrade tokens let an army reach."""
        first, second = self.upgrade_tokens
        return 0 if not first else 2 if second else 1

    @property
    def army_guards(self) -> bool:
        """Whether an army makes any base harder to take."""
        table = self.combat_table
        return table.army > max(table.city, table.village)

    @property
    def house_prices(self) -> dict[Purchase, Cards]:
        """The prices that differ from those of the version."""
        prices = zip(PURCHASES, self.costs, standard_rules(self.version).costs, strict=True)
        return {purchase: price for purchase, price, standard in prices if price != standard}

    @property
    def has_house_numbers(self) -> bool:
        """Whether a price or any other number differs, besides the pace and the round limit."""
        return self._replace(rolls=1, round_limit=None) != standard_rules(self.version)


VERSIONS: dict[int, Rules] = {
    version: Rules(version=version) for version in (1, _PACED_VERSION, _NUMBERS_VERSION)
}

STANDARD_RULES = VERSIONS[RULES_VERSION]
STANDARD_COSTS = STANDARD_RULES.costs


def rules_versions() -> list[int]:
    return sorted(VERSIONS)


def standard_rules(version: int) -> Rules:
    """The rules of a version, without house rules."""
    if version not in VERSIONS:
        raise Malformed("Version {version} of the rules isn't known here.", version=version)
    return VERSIONS[version]


def read_rules(house_rules: object, version: int = RULES_VERSION) -> Rules:
    return with_house_rules(standard_rules(version), house_rules)


def new_games_rules(house_rules: object) -> Rules:
    """The rules for a new game, in the earliest version that has these house rules."""
    rules = read_rules(house_rules, _NUMBERS_VERSION)
    if _numbers_to_json(rules):
        return rules
    return read_rules(house_rules).at_pace(rules.rolls)


def with_house_rules(standard: Rules, house_rules: object) -> Rules:
    """Lays house rules over a version's rules. Keys that the version lacks are skipped."""
    if house_rules is None:
        return standard
    given = read_object(house_rules, Message("The house rules"))
    data = {key: value for key, value in given.items() if value is not None}
    changed: dict[str, Any] = {}
    if "costs" in data:
        changed["costs"] = _read_costs(data["costs"], standard.costs)
    if "round_limit" in data:
        changed["round_limit"] = read_number(
            data["round_limit"], Message("The round limit"), *ROUND_LIMITS
        )
    if "rolls" in data and standard.knows_rolls:
        changed["rolls"] = read_number(data["rolls"], Message("The rolls of a turn"), 1, max(PACES))
    if standard.knows_numbers:
        changed |= _read_numbers(data, standard)
    return standard._replace(**changed) if changed else standard


def house_rules_to_json(rules: Rules) -> dict[str, Any]:
    """The house rules as JSON: only what differs from the rules' version."""
    changed = {purchase: cards_to_json(price) for purchase, price in rules.house_prices.items()}
    found = {"costs": changed, "round_limit": rules.round_limit}
    if rules.rolls > 1:
        found["rolls"] = rules.rolls
    return {key: value for key, value in found.items() if value} | _numbers_to_json(rules)


def _numbers_to_json(rules: Rules) -> dict[str, Any]:
    standard = standard_rules(rules.version)
    found: dict[str, Any] = {}
    if rules.starting_hand != standard.starting_hand:
        found["starting_hand"] = cards_to_json(rules.starting_hand)
    if rules.bank_rate != standard.bank_rate:
        found["bank_rate"] = rules.bank_rate
    if rules.upgrade_tokens != standard.upgrade_tokens:
        found["upgrade_tokens"] = list(rules.upgrade_tokens)
    for key in _TABLES:
        lines, usual = getattr(rules, key)._asdict(), getattr(standard, key)._asdict()
        if changed := {line: number for line, number in lines.items() if number != usual[line]}:
            found[key] = changed
    return found


def _read_numbers(data: dict[str, Any], standard: Rules) -> dict[str, Any]:
    found: dict[str, Any] = {}
    if "starting_hand" in data:
        hand = _read_lines(
            data["starting_hand"], Message("The starting hand"), RESOURCES, STARTING_CARDS
        )
        found["starting_hand"] = cards(**hand)
    if "bank_rate" in data:
        found["bank_rate"] = read_number(data["bank_rate"], Message("The bank rate"), *BANK_RATES)
    if "upgrade_tokens" in data:
        found["upgrade_tokens"] = _read_tokens(data["upgrade_tokens"])
    for key, (what, limits) in _TABLES.items():
        if key in data:
            table = getattr(standard, key)
            found[key] = table._replace(**_read_lines(data[key], what, table._fields, limits))
    return found


def _read_lines(
    value: object, what: Subject, names: Sequence[str], limits: tuple[int, int]
) -> dict[str, int]:
    return {
        read_word(name, Message("{place}: a name", place=what), names): read_number(
            number, field_of(what, name), *limits
        )
        for name, number in read_object(value, what).items()
    }


def _read_tokens(value: object) -> tuple[int, ...]:
    counts = read_list(value, Message("The upgrade tokens"))
    if len(counts) != 2:
        raise Malformed("The upgrade tokens must be two numbers: one for +1, and one for +2.")
    return tuple(
        read_number(each, Message("A number of upgrade tokens"), *UPGRADE_TOKENS) for each in counts
    )


def _read_costs(value: object, standard: Costs) -> Costs:
    if value is None:
        return standard
    prices: dict[str, Cards] = {}
    for key, price in read_object(value, Message("The house prices")).items():
        purchase = read_word(key, Message("What a house price is for"), PURCHASES)
        # Translators: {key} is an English word in a file, such as "boat".
        what = Message("The price of {key}", key=purchase)
        prices[purchase] = read_cards(price, what)
        if not 1 <= sum(prices[purchase]) <= MAX_PRICE:
            # Translators: {key} is an English word in a file, such as "boat".
            raise Malformed(
                "The price of {key} must be 1 to {most} cards in all.", key=purchase, most=MAX_PRICE
            )
    return standard._replace(**prices)
