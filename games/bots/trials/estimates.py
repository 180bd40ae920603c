"""Shares and means with their error bars, and a test of whether a share is more than chance."""

import math
from collections.abc import Mapping
from typing import NamedTuple

_Z = 1.96  # an error bar holds the true figure 19 times in 20
_PRIOR_GAMES = 20  # makes the test keenest for gaps of about 10 points


class Estimate(NamedTuple):
    value: float
    low: float
    high: float


class Share(NamedTuple):
    hits: int
    of: int

    @property
    def value(self) -> float:
        return self.hits / self.of if self.of else 0

    @property
    def estimate(self) -> Estimate:
        """With Wilson's interval, which holds near 0 and 1 too."""
        weight = self.of + _Z**2
        middle = (self.hits + _Z**2 / 2) / weight
        reach = _Z * math.sqrt(self.hits * (1 - self.value) + _Z**2 / 4) / weight
        return Estimate(self.value, max(middle - reach, 0), min(middle + reach, 1))

    def side_of(self, level: float, risk: float) -> int:
        """1 if the true share is surely above the level, -1 if surely below, and else 0.

        The test is Robbins's beta mixture of likelihood ratios. By Ville's inequality it errs
        with at most this risk in all, however often it is asked as the games come in.
        """
        hits, misses = self.hits, self.of - self.hits
        a, b = _PRIOR_GAMES * level, _PRIOR_GAMES * (1 - level)
        evidence = _log_beta(a + hits, b + misses) - _log_beta(a, b)
        evidence -= hits * math.log(level) + misses * math.log(1 - level)
        return 0 if evidence < -math.log(risk) else 1 if self.value > level else -1


def _log_beta(a: float, b: float) -> float:
    return math.lgamma(a) + math.lgamma(b) - math.lgamma(a + b)


def mean_of(games_by_value: Mapping[int, int]) -> Estimate | None:
    """None for fewer than two games, which show no spread."""
    games = sum(games_by_value.values())
    if games < 2:
        return None
    mean = sum(value * count for value, count in games_by_value.items()) / games
    squares = sum((value - mean) ** 2 * count for value, count in games_by_value.items())
    student = _Z + 2.4 / (games - 1) + 8.4 / (games - 1) ** 3  # Student's t, within 3%
    reach = student * math.sqrt(squares / (games - 1) / games)
    return Estimate(mean, max(mean - reach, 0), mean + reach)
