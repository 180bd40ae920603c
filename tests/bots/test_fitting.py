import random

import pytest

from benchmarks.fitting import examples_from_a_game, nudge
from games.bots.hard.network import Networks, shipped_weights


def test_the_network_adds_up_its_views_of_the_rivals():
    network = {"first": [[1, -1, 0.5], [-3, 0, 0]], "second": [[2, 9, -1]], "output": [1, 9, -1, 3]}
    networks = Networks({"duel": network, "crowd": network})
    # The first unit sees 1.5 and 0.5, and the second nothing; the deep unit makes 3 of that.
    assert networks.chance([(2.0, 1.0), (1.0, 1.0)]) == pytest.approx(0.8808, abs=1e-4)


def test_fitting_brings_evaluations_closer_to_what_came_of_them():
    weights = shipped_weights()
    examples = examples_from_a_game(Networks(weights), random.Random(1))

    def error():
        networks = Networks(weights)
        return sum((networks.chance(rivals) - target) ** 2 for rivals, target in examples)

    before = error()
    for example in examples:
        nudge(weights, example, 0.0002)
    assert error() < before
