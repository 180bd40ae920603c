"""Says in words how one set of rules differs from another."""

from functools import lru_cache

from games.engine.cards import cards_phrase
from games.engine.rules import PACES, PURCHASES, Rules, standard_rules
from languages.messages import Message

_COSTS = {
    "boat": Message("each boat costs {price}"),
    "village": Message("each village costs {price}"),
    "city": Message("each city costs {price}"),
    "army": Message("each army costs {price}"),
    "defense": Message("each defense costs {price}"),
    "upgrade1": Message("each upgrade to +1 costs {price}"),
    "upgrade2": Message("each upgrade to +2 costs {price}"),
}
_PAYS = {
    # Translators: {cards} is as in "2 cards", or "nothing".
    ("own_roll_pay", "village"): Message("your village pays {cards} on your own roll"),
    # Translators: {cards} is as in "2 cards", or "nothing".
    ("own_roll_pay", "city"): Message("your city pays {cards} on your own roll"),
    # Translators: {cards} is as in "2 cards", or "nothing".
    ("other_roll_pay", "village"): Message("your village pays {cards} on another player’s roll"),
    # Translators: {cards} is as in "2 cards", or "nothing".
    ("other_roll_pay", "city"): Message("your city pays {cards} on another player’s roll"),
}
_BONUSES = {
    "castle": Message("an attacked castle gets {bonus} on its die"),
    "defense": Message("an attacked defense gets {bonus} on its die"),
    "army": Message("an attacked army gets {bonus} on its die"),
    "city": Message("an attacked city gets {bonus} on its die"),
    "village": Message("an attacked village gets {bonus} on its die"),
}
_NO_BONUSES = {
    "castle": Message("an attacked castle adds nothing to its die"),
    "defense": Message("an attacked defense adds nothing to its die"),
    "army": Message("an attacked army adds nothing to its die"),
    "city": Message("an attacked city adds nothing to its die"),
    "village": Message("an attacked village adds nothing to its die"),
}


def rule_differences(rules: Rules, other: Rules | None = None) -> list[str]:
    """Gives a clause, with no capital or full stop, for each number that isn't the other's.

    Without `other`, the rules are compared with the standard at their own pace.
    """
    return [str(clause) for clause in difference_phrases(rules, other)]


def difference_phrases(rules: Rules, other: Rules | None = None) -> list[Message]:
    """`rule_differences`, to be worded later."""
    other = other or standard_rules(rules.version).at_pace(rules.rolls)
    pairs = zip(_clauses(rules), _clauses(other), strict=True)
    return [clause for (value, clause), (usual, _) in pairs if value != usual]


def signed(number: int) -> str:
    """The number with a plus or a true minus sign, unless it is 0."""
    return f"{number:+}".replace("-", "−") if number else "0"


def count_of_cards(count: int) -> str:
    return str(_cards(count))


def _cards(count: int) -> Message:
    if not count:
        return Message("nothing", context="no cards")
    return Message("{count} card", "{count} cards", count=count)


@lru_cache(maxsize=64)  # holds no worded text
def _clauses(rules: Rules) -> list[tuple[object, Message]]:
    """Each number of the rules, with its clause."""
    last, hand, rate = rules.round_limit, rules.starting_hand, rules.bank_rate
    ending = Message("round {round} is the last", round=last)
    bank = Message(
        "the bank takes {count} card for 1", "the bank takes {count} cards for 1", count=rate
    )
    found: list[tuple[object, Message]] = [
        (rules.rolls, Message("the pace is {pace}", pace=PACES[rules.rolls])),
        (last, ending if last else Message("there is no last round")),
        *(
            (price, _COSTS[purchase].with_values(price=cards_phrase(price)))
            for purchase, price in zip(PURCHASES, rules.costs, strict=True)
        ),
        (hand, Message("everyone starts with {cards}", cards=cards_phrase(hand))),
        (rate, bank),
    ]
    for (table, base), clause in _PAYS.items():
        count = getattr(rules, table).of(base)
        found.append((count, clause.with_values(cards=_cards(count))))
    for level, count in enumerate(rules.upgrade_tokens, 1):
        found.append(_token_clause(level, count if level <= rules.top_level else 0))
    for defender, bonus in rules.combat_table._asdict().items():
        clause = (_BONUSES if bonus else _NO_BONUSES)[defender]
        found.append((bonus, clause.with_values(bonus=signed(bonus))))
    return found


def _token_clause(level: int, count: int) -> tuple[int, Message]:
    if not count:
        return 0, Message("no army can be upgraded to +{level}", level=level)
    return count, Message(
        "at most {count} of your armies can be at +{level}",
        "at most {count} of your armies can be at +{level}",
        count=count,
        level=level,
    )
