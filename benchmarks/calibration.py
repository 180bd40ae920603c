"""Whether the chances to win come true, in games by players that they weren't fitted on.

Exits with 1 if a tenth is more than 7 points out, or if islands and cards alone tell as much.
"""

import random
import sys
from collections.abc import Sequence
from math import log1p
from statistics import fmean
from typing import NamedTuple

from games.bots.chances import chances, table_of
from games.bots.field import FIELD
from games.bots.matches import Chooser, chooser
from games.engine.state import State
from training.blending import Case, blended, fit, sampled
from training.tables import any_start

_MOST_POINTS_OUT = 7
_SEED = 3  # take a new one after tuning anything by these games
_GAMES, _GAMES_OF_HARD = 3000, 60
_EASY, _HARD = chooser("easy"), chooser("hard")


class Forecast(NamedTuple):
    groups: tuple[str, ...]
    winner: int
    shares: Sequence[float]
    baseline: Sequence[float]


class Tenth(NamedTuple):
    forecasts: int
    said: float
    won: float

    @property
    def points_out(self) -> float:
        return 100 * abs(self.said - self.won)


def run(quick: bool) -> None:
    """Reports whether the chances come true.

    A quick run has too few games to judge by, and only reports.
    """
    found = _forecasts(30 if quick else 1)
    print(f"  {'Tenth':<12}{'Forecasts':>10}{'Said':>8}{'Won':>8}")
    for place, tenth in tenths(found).items():
        label = f"{10 * place}–{10 * place + 10}%"
        print(f"  {label:<12}{tenth.forecasts:>10,}{tenth.said:>8.1%}{tenth.won:>8.1%}")
    print(f"\n  {'':<24}{'Positions':>10}{'Worst tenth':>13}{'Brier':>8}{'Islands and cards':>19}")
    for group, some in _grouped(found).items():
        worst = max(tenth.points_out for tenth in tenths(some).values())
        ours, baseline = briers(some)
        print(f"  {group:<24}{len(some):>10,}{worst:>13.1f}{ours:>8.3f}{baseline:>19.3f}")
    if not quick and (missed := misses(found)):
        sys.exit("\n".join(missed))


def misses(found: Sequence[Forecast]) -> list[str]:
    """The targets that the forecasts miss.

    Tenths are judged over all games, since a group has too few games in its thinnest.
    """
    missed = [
        f"The tenth from {10 * place}% is {tenth.points_out:.1f} points out."
        for place, tenth in tenths(found).items()
        if tenth.points_out > _MOST_POINTS_OUT
    ]
    for group, some in _grouped(found).items():
        ours, baseline = briers(some)
        if ours >= baseline:
            missed.append(f"Islands and cards alone do as well for: {group}.")
    return missed


def tenths(found: Sequence[Forecast]) -> dict[int, Tenth]:
    bins: dict[int, list[tuple[float, bool]]] = {}
    for forecast in found:
        for place, share in enumerate(forecast.shares):
            bins.setdefault(min(int(10 * share), 9), []).append((share, place == forecast.winner))
    return {
        place: Tenth(len(pairs), fmean(said for said, _ in pairs), fmean(won for _, won in pairs))
        for place, pairs in sorted(bins.items())
    }


def briers(found: Sequence[Forecast]) -> tuple[float, float]:
    """The mean squared error of a seat's chance: the evaluation's, and the baseline's."""
    ours, baseline = [], []
    for one in found:
        ours += [(share - (at == one.winner)) ** 2 for at, share in enumerate(one.shares)]
        baseline += [(share - (at == one.winner)) ** 2 for at, share in enumerate(one.baseline)]
    return fmean(ours), fmean(baseline)


def _grouped(found: Sequence[Forecast]) -> dict[str, list[Forecast]]:
    names = sorted({group for one in found for group in one.groups})
    return {"all": list(found)} | {
        name: [one for one in found if name in one.groups] for name in names
    }


def _forecasts(thinning: int) -> list[Forecast]:
    styles: list[Chooser] = [_EASY, chooser("normal"), *FIELD.values()]
    seen = []
    for kind, games in (("styles", _GAMES), ("hard", _GAMES_OF_HARD)):
        for game in range(games // thinning):
            rng = random.Random(f"calibration/{_SEED}/{kind}/{game}")
            start = any_start(rng)
            players = rng.choices(styles, k=len(start.hands))
            if kind == "hard":
                players[rng.randrange(len(players))] = _HARD
            seen += [
                (_groups(state, players), state, winner)
                for state, winner in sampled(start, players, rng)
            ]
    # The baseline is fitted on the very games that it is scored on, which can only flatter it.
    cases = [(table_of(state), Case(_counts(state), winner)) for _, state, winner in seen]
    fits = {
        table: fit([case for other, case in cases if other == table], {})
        for table in {table for table, _ in cases}
    }
    return [
        Forecast(groups, winner, _of_seats_in(state), blended(case, fits[table]))
        for (groups, state, winner), (table, case) in zip(seen, cases, strict=True)
    ]


def _of_seats_in(state: State) -> list[float]:
    found = chances(state)
    return [found[seat] for seat in state.seats_in]


def _counts(state: State) -> list[dict[str, float]]:
    pairs = [(len(state.held_by(seat)), sum(state.hands[seat])) for seat in state.seats_in]
    return [
        {"islands": held, "log_islands": log1p(held), "cards": cards, "log_cards": log1p(cards)}
        for held, cards in pairs
    ]


def _groups(state: State, players: Sequence[Chooser]) -> tuple[str, ...]:
    return (
        f"{len(state.hands)} players",
        f"pace: {state.rules.pace}",
        "turn: before the dice" if state.phase == "income" else "turn: after the dice",
        *["with house prices"] * bool(state.rules.house_prices),
        *["with a round limit"] * bool(state.rules.round_limit),
        *["with hard"] * (_HARD in players),
        *[f"without easy: {state.rules.pace}"] * (_EASY not in players),
    )
