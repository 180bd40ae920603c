"""Fits the hard bot's weights further, by playing it against itself and the field.

    python -m benchmarks.fitting --games 20000 new-weights.json

Each position in which it ended a turn is nudged towards what came of it: a blend of the result and
of its own later evaluations (temporal-difference learning).
"""

import argparse
import json
import random
from math import exp
from operator import mul
from pathlib import Path
from typing import Any

from tqdm import tqdm

from benchmarks.field import FIELD
from games.bots.hard.evaluation import features
from games.bots.hard.network import Networks, shipped_weights
from games.bots.hard.standing import Features
from games.bots.hard.strategist import Strategist
from games.bots.matches import Chooser, play
from games.bots.player import horizon_of
from games.bots.position import position_of, realm_of
from games.engine.rules import Rules
from games.engine.setup import new_game, seat_counts
from games.maps import built_in_maps

Example = tuple[list[Features], float]

_TRUST_IN_RESULT = 0.75
_HASTE = 0.996  # a win is worth this much a turn earlier, so that it finishes games
_GAMES_A_BATCH = 20


def examples_from_a_game(networks: Networks, rng: random.Random) -> list[Example]:
    board = rng.choice(list(built_in_maps().values()))
    rules = Rules(round_limit=rng.randint(5, 30) if rng.random() < 0.12 else None)
    before = new_game(board, rng.choice(seat_counts(board)), rules)
    learner = Strategist(networks)
    players: list[Chooser] = [learner]
    for _ in before.hands[1:]:
        players.append(learner if rng.random() < 0.65 else rng.choice(list(FIELD.values())))
    rng.shuffle(players)
    turns: list[list[tuple[list[Features], list[Features]]]] = [[] for _ in players]
    for state in play(before, players, rng):
        seat = before.seat
        if seat is not None and players[seat] is learner and state.phase == "income":
            position, horizon = position_of(state, seat), horizon_of(before, seat)
            posted = position._replace(me=realm_of(state, seat))
            turns[seat].append(
                (features(position, horizon, False), features(posted, horizon, True))
            )
        before = state
    examples = []
    for seat, ends in enumerate(turns):
        outcome = float(before.winner == seat)
        for gathered, posted_ in reversed(ends):
            examples += [(gathered, outcome), (posted_, outcome)]
            guess = networks.chance(posted_)
            outcome = _HASTE * (guess + _TRUST_IN_RESULT * (outcome - guess))
    return examples


def nudge(weights: dict[str, Any], example: Example, rate: float) -> None:
    """One step of gradient descent on the cross-entropy."""
    rivals, target = example
    network = weights["duel" if len(rivals) == 1 else "crowd"]
    first, second, output = network["first"], network["second"], network["output"]
    inputs = [[*rival, 1.0] for rival in rivals]
    views = [_units(first, rival) for rival in inputs]
    view = [sum(unit) for unit in zip(*views, strict=True)]
    deep = _units(second, [*view, 1.0])
    step = rate * (target - 1 / (1 + exp(-sum(map(mul, output, [*view, *deep, 1.0])))))

    deep_steps = [
        step * weight * (unit > 0) for weight, unit in zip(output[len(view) :], deep, strict=False)
    ]
    for place, row in enumerate(first):
        blame = step * output[place] + sum(map(mul, deep_steps, [one[place] for one in second]))
        for rival, seen in zip(inputs, views, strict=True):
            _shift(row, rival, blame * (seen[place] > 0))
    for row, deep_step in zip(second, deep_steps, strict=True):
        _shift(row, [*view, 1.0], deep_step)
    _shift(output, [*view, *deep, 1.0], step)


def _units(rows: list[list[float]], inputs: list[float]) -> list[float]:
    return [max(0.0, sum(map(mul, row, inputs))) for row in rows]


def _shift(row: list[float], inputs: list[float], step: float) -> None:
    if step:
        row[:] = [weight + step * value for weight, value in zip(row, inputs, strict=True)]


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.fitting")
    parser.add_argument("output", type=Path)
    parser.add_argument("--games", type=int, default=20_000)
    parser.add_argument("--rate", type=float, default=0.0002)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    weights, rng = shipped_weights(), random.Random(options.seed)
    for done in tqdm(range(0, options.games, _GAMES_A_BATCH), unit="batch", disable=None):
        networks, games = Networks(weights), min(_GAMES_A_BATCH, options.games - done)
        batch = [example for _ in range(games) for example in examples_from_a_game(networks, rng)]
        rng.shuffle(batch)
        for example in batch:
            nudge(weights, example, options.rate)
        options.output.write_text(json.dumps(weights))


if __name__ == "__main__":
    main()
