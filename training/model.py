"""The network of `games.bots.hard.network` in numpy, with its gradient."""

from collections.abc import Collection, Mapping, Sequence
from math import exp
from typing import Any

import numpy as np
from numpy.typing import NDArray

from games.bots.hard.inputs import INPUTS
from games.bots.hard.network import Networks, first_rows

Array = NDArray[Any]
Layers = list[Array]  # first, second and output; the last row of each is its bias

TABLES = ("duel", "crowd")
_FIRST_UNITS, _SECOND_UNITS = 64, 16
_DECIMALS = 4


def fresh(rng: np.random.Generator) -> Layers:
    first = rng.normal(0, len(INPUTS) ** -0.5, (len(INPUTS) + 1, _FIRST_UNITS))
    second = rng.normal(0, _FIRST_UNITS**-0.5, (_FIRST_UNITS + 1, _SECOND_UNITS))
    output = rng.normal(0, 0.02, _FIRST_UNITS + _SECOND_UNITS + 1)
    return [layer.astype(np.float32) for layer in (first, second, output)]


def read(stored: Mapping[str, Any]) -> Layers:
    rows = (first_rows(stored["first"]), stored["second"], stored["output"])
    return [np.array(layer, np.float32).T.copy() for layer in rows]


def written(layers: Layers) -> dict[str, Any]:
    first, second, output = (layer.astype(float).round(_DECIMALS) for layer in layers)
    return {
        "first": dict(zip((*INPUTS, "bias"), first.tolist(), strict=True)),
        "second": second.T.tolist(),
        "output": output.tolist(),
    }


def _forward(layers: Layers, inputs: Array, present: Array) -> tuple[Array, Array, Array]:
    """Runs the network.

    `inputs` is by example, rival and input, and `present` says which rivals there are.
    """
    first, second, output = layers
    sums = inputs.reshape(-1, inputs.shape[2]) @ first[:-1] + first[-1]
    views = np.maximum(sums, 0).reshape(*present.shape, first.shape[1]) * present[:, :, None]
    view = views.sum(axis=1)
    units = np.hstack([view, np.maximum(view @ second[:-1] + second[-1], 0)])
    return views, units, 0.5 + 0.5 * np.tanh((units @ output[:-1] + output[-1]) / 2)


def predict(layers: Layers, inputs: Array, present: Array) -> Array:
    return _forward(layers, inputs, present)[2]


def gradient(layers: Layers, inputs: Array, present: Array, targets: Array) -> Layers:
    """The gradient of the mean cross-entropy."""
    _, second, output = layers
    views, units, guesses = _forward(layers, inputs, present)
    width = views.shape[2]
    errors = (guesses - targets) / len(targets)
    deep = np.outer(errors, output[width:-1]) * (units[:, width:] > 0)
    shallow = np.outer(errors, output[:width]) + deep @ second[:-1].T
    by_rival = (shallow[:, None, :] * (views > 0)).reshape(-1, width)
    return [
        np.vstack([inputs.reshape(len(by_rival), -1).T @ by_rival, by_rival.sum(axis=0)]),
        np.vstack([units[:, :width].T @ deep, deep.sum(axis=0)]),
        np.append(errors @ units, errors.sum()),
    ]


class Descent:
    """Adam, with weights pulled back to where they began. `average` smooths out the last steps."""

    _PULL = 0.05
    _SMOOTHING = 0.01

    def __init__(self, layers: Layers, only: Collection[str] = ()) -> None:
        """With `only`, nothing moves but the weights of those inputs."""
        self._start = layers
        self._layers, self.average = ([layer.copy() for layer in layers] for _ in range(2))
        self._mean, self._square = ([np.zeros_like(layer) for layer in layers] for _ in range(2))
        self._free = [np.full_like(layer, not only) for layer in layers]
        self._free[0][[INPUTS.index(name) for name in only]] = 1
        self._steps = 0

    def step(self, inputs: Array, present: Array, targets: Array, rate: float) -> None:
        self._steps += 1
        for at, slope in enumerate(gradient(self._layers, inputs, present, targets)):
            layer, mean, square = self._layers[at], self._mean[at], self._square[at]
            mean += 0.1 * (slope - mean)
            square += 0.001 * (slope * slope - square)
            size = np.sqrt(square / (1 - 0.999**self._steps)) + 1e-7
            move = mean / (1 - 0.9**self._steps) / size + self._PULL * (layer - self._start[at])
            layer -= rate * self._free[at] * move
            self.average[at] += max(self._SMOOTHING, 1 / self._steps) * (layer - self.average[at])


class QuickNetworks(Networks):
    """Gives what `Networks` gives, in less time."""

    def __init__(self, duel: Layers, crowd: Layers) -> None:
        self._parts = [
            [part.astype(float) for layer in layers for part in (layer[:-1], layer[-1])]
            for layers in (duel, crowd)
        ]

    def chance(self, rivals: Sequence[tuple[float, ...]]) -> float:
        first, first_bias, second, second_bias, output, bias = self._parts[len(rivals) > 1]
        view = sum(np.maximum(np.fromiter(one, float) @ first + first_bias, 0) for one in rivals)
        units = np.concatenate([view, np.maximum(view @ second + second_bias, 0)])
        return 1 / (1 + exp(-max(-30.0, min(30.0, float(units @ output + bias)))))
