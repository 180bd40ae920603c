"""A network of two hidden layers. The first looks at each rival in turn, and its views add up."""

import json
from collections.abc import Mapping, Sequence
from math import dist, exp, hypot
from operator import add, mul
from pathlib import Path
from typing import Any

from games.bots.hard.inputs import INPUTS

WEIGHTS_FILE = Path(__file__).with_name("weights.json")

_SUREST = 30.0


class _Layer:
    def __init__(self, rows: list[list[float]]) -> None:
        """Each row is a unit's weights, and then its bias."""
        self._units = [(tuple(row[:-1]), row[-1] + hypot(*row[:-1]) ** 2 / 2) for row in rows]

    def __call__(self, inputs: tuple[float, ...]) -> list[float]:
        # w·x = (|w|² + |x|² - |w - x|²) / 2, and math.dist is much faster than a sum of products.
        half_square = hypot(*inputs) ** 2 / 2
        return [
            total if (total := rest + half_square - dist(weights, inputs) ** 2 / 2) > 0 else 0.0
            for weights, rest in self._units
        ]


def first_rows(stored: Mapping[str, list[float]]) -> list[list[float]]:
    """A row for each unit, from a column for each name. An input without a column gets zeros."""
    if unknown := stored.keys() - {*INPUTS, "bias"}:
        raise ValueError(f"There are weights for unknown inputs: {', '.join(sorted(unknown))}.")
    zeros = [0.0] * len(stored["bias"])
    columns = [stored.get(name, zeros) for name in (*INPUTS, "bias")]
    return [list(row) for row in zip(*columns, strict=True)]


class _Network:
    def __init__(self, weights: Mapping[str, Any]) -> None:
        self._first, self._second = _Layer(first_rows(weights["first"])), _Layer(weights["second"])
        self._output: list[float] = weights["output"]  # for both layers' units, and then a bias

    def chance(self, rivals: Sequence[tuple[float, ...]]) -> float:
        view = self._first(rivals[0])
        for rival in rivals[1:]:
            view = list(map(add, view, self._first(rival)))
        log_odds: float = sum(map(mul, self._output, (*view, *self._second(tuple(view)), 1.0)))
        return 1 / (1 + exp(-max(-_SUREST, min(_SUREST, log_odds))))


class Networks:
    """One for a duel, and one for a crowd of three or four."""

    def __init__(self, weights: Mapping[str, Any]) -> None:
        self._duel, self._crowd = _Network(weights["duel"]), _Network(weights["crowd"])

    def chance(self, rivals: Sequence[tuple[float, ...]]) -> float:
        return (self._duel if len(rivals) == 1 else self._crowd).chance(rivals)


def shipped_weights() -> Any:
    return json.loads(WEIGHTS_FILE.read_bytes())
