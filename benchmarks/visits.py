"""Turns and visits in a game at each pace and table size, and what planning costs in wins.

People are `normal` bots, and one who plans leaves the suggested plan after each visit. A seed is
played with nobody planning, with one seat planning, taken in rotation, and with all planning.
"""

import random
from collections import Counter
from collections.abc import Container, Sequence
from statistics import fmean, stdev
from typing import NamedTuple

from games.bots import choose
from games.bots.matches import LAST_ROUND
from games.bots.plans.following import Stop, next_moves, stop_for_castle_attack
from games.bots.plans.steps import Plan
from games.bots.plans.suggesting import suggest
from games.engine.actions import Action
from games.engine.dice import seeded_dice
from games.engine.rules import STANDARD_RULES
from games.engine.setup import new_game
from games.engine.state import State
from games.engine.turn import apply
from games.maps import built_in_maps, suggested_map

_PACES = {1: "Classic", 2: "Brisk", 3: "Swift"}
_GAMES = 60
_PAIRS = 300  # wins take many more games to measure than visits
_FEWER_VISITS, _FEWER_WINS = 30, 5  # the target in a Classic game: per cent, and points
_GAME_OF_FOUR = 30  # the target for the visits of all four together, at the quickest pace


class _Game(NamedTuple):
    turns: int
    visits: Counter[int]  # by seat
    winner: int | None


class _Pair(NamedTuple):
    """One seat's lot from one seed, by hand and with plans."""

    visits: int
    planned_visits: int
    won: bool
    planned_won: bool


def run(quick: bool) -> None:
    print("  Placing the castle is a visit. ± is a 95% interval.")
    print(f"{'':26}{'The whole table':^22}{'One player, alone in planning':>39}")
    print(
        "  Pace     Players  Turns  Visits    All plan  Visits  With plans      Fewer  Wins, points"
    )
    games, paired = (12, 12) if quick else (_GAMES, _PAIRS)
    classic: list[_Pair] = []
    for rolls, pace in _PACES.items():
        for seats in (2, 3, 4):
            board = built_in_maps()[suggested_map(seats)]
            start = new_game(board, seats, STANDARD_RULES.at_pace(rolls))
            by_hand = [_play(start, seed, ()) for seed in range(paired)]
            pairs = [_pair(start, seed, game) for seed, game in enumerate(by_hand)]
            all_plan = [_play(start, seed, range(seats)).visits.total() for seed in range(games)]
            classic += pairs * (rolls == 1)
            print(
                f"  {pace:<9}{seats:>7}{fmean(game.turns for game in by_hand):>7.0f}"
                f"{fmean(game.visits.total() for game in by_hand):>8.0f}{_mean(all_plan):>12}"
                f"{fmean(pair.visits for pair in pairs):>8.1f}"
                f"{fmean(pair.planned_visits for pair in pairs):>12.1f}"
                f"{_saved(pairs):>11}{_gained(pairs):>14}",
                flush=True,
            )
    print(f"  Classic, per cent fewer visits: {_saved(classic)} (target {_FEWER_VISITS} or more)")
    print(f"  Classic, points of wins: {_gained(classic)} (target -{_FEWER_WINS} or more)")
    print(f"  {pace} game of four, all planning: {_mean(all_plan)} visits (target {_GAME_OF_FOUR})")


def _margin(sample: Sequence[float]) -> float:
    return float(1.96 * stdev(sample) / len(sample) ** 0.5)


def _mean(sample: Sequence[float]) -> str:
    return f"{fmean(sample):.1f} ±{_margin(sample):.1f}"


def _saved(pairs: Sequence[_Pair]) -> str:
    """In per cent. The margin is that of a ratio of two means."""
    by_hand = fmean(pair.visits for pair in pairs)
    left = fmean(pair.planned_visits for pair in pairs) / by_hand
    margin = _margin([pair.planned_visits - left * pair.visits for pair in pairs]) / by_hand
    return f"{100 * (1 - left):.1f} ±{100 * margin:.1f}"


def _gained(pairs: Sequence[_Pair]) -> str:
    return _mean([100 * (pair.planned_won - pair.won) for pair in pairs])


def _pair(start: State, seed: int, by_hand: _Game) -> _Pair:
    me = seed % len(start.hands)
    planned = _play(start, seed, (me,))
    return _Pair(by_hand.visits[me], planned.visits[me], by_hand.winner == me, planned.winner == me)


def _play(state: State, seed: int, planners: Container[int]) -> _Game:
    rng, dice = random.Random(seed), seeded_dice(random.Random(f"dice {seed}"))
    turns, visits = 0, Counter[int]()
    plans: dict[int, Plan] = {}
    is_here = False
    while (seat := state.seat) is not None and state.round <= LAST_ROUND:
        moves: list[Action] = []
        if not is_here:
            found = next_moves(state, seat, plans[seat]) if seat in plans else None
            if found is None or isinstance(found, Stop):
                is_here = True
                visits[seat] += 1
            else:
                moves = found
                if moves[-1] in plans[seat].steps[:1]:
                    plans[seat] = Plan(plans[seat].steps[1:])
        for action in moves or [choose("normal", state, rng)]:
            if storm := stop_for_castle_attack(state, action):
                plans.pop(storm[0], None)
            state, events = apply(state, seat, action, dice)
            turns += sum(event["kind"] == "turn_began" for event in events)
        if is_here and state.seat != seat:
            is_here = False
            if seat in planners and state.phase not in ("setup", "over"):
                plans[seat] = Plan(suggest(state, seat))
    return _Game(turns, visits, state.winner)
