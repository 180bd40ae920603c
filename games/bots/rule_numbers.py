"""What the engine says of a game's rules, prices aside, kept at hand for thinking ahead."""

from functools import lru_cache
from math import log

from games.engine.combat import THROWS, chances
from games.engine.rules import Costs, Rules

_NEARLY_CERTAIN = 0.99
# Roughly what it takes to get past a defender, in tenths of a card, by what it adds to its die.
_TOLLS = {-2: 24, -1: 27, 0: 32, 1: 42, 2: 60, 3: 85, 4: 130, 5: 200}
_LEAST_TOLL = 21


class RuleNumbers:
    """The rules' numbers but for prices. It compares by identity, so it is a cheap cache key."""

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        # What an army of each level does against a castle, on a scale on which armies add up.
        odds = [chances(level, "castle", rules) / THROWS for level in range(3)]
        self.force = tuple(-log(1 - min(each, _NEARLY_CERTAIN)) for each in odds)
        table, own, other = rules.combat_table, rules.own_roll_pay, rules.other_roll_pay
        self.tolls = {"boats": _LEAST_TOLL} | {
            defender: _TOLLS.get(bonus, _LEAST_TOLL) for defender, bonus in table._asdict().items()
        }
        self.defense_helps = table.defense > max(table.city, table.village)
        self._city_gains = own.city - own.village, other.city - other.village

    def city_gain(self, rivals: int) -> int:
        """How much more a city pays than a village, if everyone rolls its number once."""
        return self._city_gains[0] + rivals * self._city_gains[1]


_shared_numbers = lru_cache(maxsize=256)(RuleNumbers)


@lru_cache(maxsize=64)
def numbers_of(rules: Rules) -> RuleNumbers:
    """The numbers of these rules. Games that differ only in prices or last round share them."""
    return _shared_numbers(rules._replace(costs=Costs(), round_limit=None))
