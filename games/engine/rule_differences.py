"""Says in words how one set of rules differs from another."""

from games.engine.cards import describe
from games.engine.rules import PURCHASES, Rules, standard_rules

_UPGRADES = {"upgrade1": "upgrade to +1", "upgrade2": "upgrade to +2"}


def rule_differences(rules: Rules, other: Rules | None = None) -> list[str]:
    """Gives a clause, with no capital or full stop, for each number that isn't the other's.

    Without `other`, the rules are compared with the standard at their own pace.
    """
    other = other or standard_rules(rules.version).at_pace(rules.rolls)
    pairs = zip(_clauses(rules), _clauses(other), strict=True)
    return [clause for clause, usual in pairs if clause != usual]


def signed(number: int) -> str:
    """The number with a plus or a true minus sign, unless it is 0."""
    return f"{number:+}".replace("-", "−") if number else "0"


def count_of_cards(count: int) -> str:
    return {0: "nothing", 1: "1 card"}.get(count, f"{count} cards")


def _clauses(rules: Rules) -> list[str]:
    return [
        f"the pace is {rules.pace}",
        f"round {rules.round_limit} is the last" if rules.round_limit else "there is no last round",
        *(
            f"each {_UPGRADES.get(purchase, purchase)} costs {describe(price)}"
            for purchase, price in zip(PURCHASES, rules.costs, strict=True)
        ),
        f"everyone starts with {describe(rules.starting_hand)}",
        f"the bank takes {rules.bank_rate} cards for 1",
        *(
            f"your {base} pays {count_of_cards(count)} on your own roll"
            for base, count in rules.own_roll_pay._asdict().items()
        ),
        *(
            f"your {base} pays {count_of_cards(count)} on another player’s roll"
            for base, count in rules.other_roll_pay._asdict().items()
        ),
        *(
            f"at most {count} of your armies can be at +{level}"
            if level <= rules.top_level
            else f"no army can be upgraded to +{level}"
            for level, count in enumerate(rules.upgrade_tokens, 1)
        ),
        *(
            f"an attacked {defender} gets {signed(bonus)} on its die"
            if bonus
            else f"an attacked {defender} adds nothing to its die"
            for defender, bonus in rules.combat_table._asdict().items()
        ),
    ]
