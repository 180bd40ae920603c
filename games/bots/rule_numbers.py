"""What the engine says of a game's rules, prices aside, kept at hand for thinking ahead."""

from functools import lru_cache
from math import log

from games.engine.combat import THROWS, chances
from games.engine.rules import Costs, Rules

_NEARLY_CERTAIN = 0.99


class RuleNumbers:
    """The rules' numbers but for prices. It compares by identity, so it is a cheap cache key."""

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        # What an army of each level does against a castle, on a scale on which armies add up.
        odds = [chances(level, "castle", rules) / THROWS for level in range(3)]
        self.force = tuple(-log(1 - min(each, _NEARLY_CERTAIN)) for each in odds)


_shared_numbers = lru_cache(maxsize=256)(RuleNumbers)


@lru_cache(maxsize=64)
def numbers_of(rules: Rules) -> RuleNumbers:
    """The numbers of these rules. Games that differ only in prices or last round share them."""
    return _shared_numbers(rules._replace(costs=Costs(), round_limit=None))
