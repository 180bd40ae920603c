"""Fits the blend that turns the evidence for each seat into chances to win."""

import random
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from games.bots.chances import PLAIN_BLEND, Blend, Evidence, evidence, table_of
from games.bots.hard.strategist import Strategist
from games.bots.matches import Chooser, play
from games.engine.state import State
from training.learning import QUICK_SEARCH
from training.model import TABLES, Array, QuickNetworks, read
from training.tables import any_start, any_style

_BEFORE_DICE, _AFTER_DICE = 0.2, 0.03  # the shares of positions that are sampled
_GAMES_FOR_ONE_OWN = 20
_SPREAD = 0.8  # wider than in learning: a lead is less safe between players of unequal skill
_CAUTION = 10.0  # how strongly a weight is held to its first guess
_NEWTON_STEPS = 40


class Case(NamedTuple):
    seats: list[Evidence]
    winner: int  # an index into `seats`


def sampled(
    start: State, players: Sequence[Chooser], rng: random.Random
) -> list[tuple[State, int]]:
    """Some positions of a game, each with the winner's place among the seats that are in.

    A long game gives more of them. A fixed number would tell the fit how soon the end comes.
    """
    picks, found, last = random.Random(rng.random()), [], start
    for last in play(start, players, rng):
        share = _BEFORE_DICE if last.phase == "income" else _AFTER_DICE
        if last.phase not in ("setup", "over") and picks.random() < share:
            found.append(last)
    if last.winner is None:
        return []
    return [(state, state.seats_in.index(last.winner)) for state in found]


def blends(weights: Mapping[str, Any], games: int, seed: int) -> dict[str, Blend]:
    """Fits a blend for each network.

    From new games at every pace between rules of thumb, with the network itself in some.
    """
    networks = QuickNetworks(*(read(weights[table]) for table in TABLES))
    cases: dict[str, list[Case]] = {table: [] for table in TABLES}
    for game in range(games):
        rng = random.Random(f"blending/{seed}/{game}")
        start = any_start(rng)
        players: list[Chooser] = [any_style(rng, _SPREAD) for _ in start.hands]
        if game % _GAMES_FOR_ONE_OWN == _GAMES_FOR_ONE_OWN - 1:
            players = [Strategist(networks, QUICK_SEARCH)] * len(players)
        for state, winner in sampled(start, players, rng):
            if found := evidence(networks, state):
                cases[table_of(state)].append(Case(found, winner))
    return {table: fit(found, PLAIN_BLEND) for table, found in cases.items()}


def fit(cases: Sequence[Case], guess: Blend) -> Blend:
    """The likeliest weights, for chances in proportion to exp(weights · evidence)."""
    names = sorted({*guess, *(name for case in cases for seat in case.seats for name in seat)})
    values, present = _arrays(cases, names)
    won = values[np.arange(len(cases)), np.array([case.winner for case in cases], int)].sum(axis=0)
    weights = first = np.array([guess.get(name, 0.0) for name in names])
    for _ in range(_NEWTON_STEPS):
        weighted = values * _shares(values @ weights, present)[:, :, None]
        means = weighted.sum(axis=1)
        slope = won - means.sum(axis=0) - _CAUTION * (weights - first)
        curve = np.tensordot(weighted, values, ((0, 1), (0, 1))) - means.T @ means
        step = np.linalg.solve(curve + _CAUTION * np.eye(len(names)), slope)
        weights = weights + step / (1 + 2 * np.abs(step).max())  # a long step can overshoot
    return dict(zip(names, weights.round(4).tolist(), strict=True))


def blended(case: Case, blend: Blend) -> list[float]:
    values, present = _arrays([case], blend)
    shares = _shares(values @ np.array(list(blend.values())), present)
    return list(shares[0, : len(case.seats)].tolist())


def _arrays(cases: Sequence[Case], names: Iterable[str]) -> tuple[Array, Array]:
    columns = {name: column for column, name in enumerate(names)}
    values, present = np.zeros((len(cases), 4, len(columns))), np.zeros((len(cases), 4), bool)
    for row, case in enumerate(cases):
        present[row, : len(case.seats)] = True
        for place, seat in enumerate(case.seats):
            for name, value in seat.items():
                values[row, place, columns[name]] = value
    return values, present


def _shares(scores: Array, present: Array) -> Array:
    scores = np.where(present, scores, -np.inf)
    sizes: Array = np.exp(scores - scores.max(axis=1, keepdims=True))
    return sizes / np.sum(sizes, axis=1, keepdims=True)  # type: ignore[no-any-return]
