"""Turns and visits in a game at each pace and table size, and what planning costs in wins.

People are `normal` bots. Each game is played twice from one seed: once with everyone at every
turn, and once with one seat, taken in rotation, leaving the suggested plan after each visit.
"""

import random
from collections import Counter

from games.bots import choose
from games.bots._plans.following import Stop, next_moves, stormed
from games.bots._plans.steps import Plan
from games.bots._plans.suggesting import suggest
from games.bots.matches import LAST_ROUND
from games.engine.actions import Action
from games.engine.dice import seeded_dice
from games.engine.rules import STANDARD_RULES
from games.engine.setup import new_game
from games.engine.state import State
from games.engine.turn import apply
from games.maps import built_in_maps, suggested_map

_PACES = {1: "Classic", 2: "Brisk", 3: "Swift"}
_GAMES = {1: 400, 2: 100, 3: 100}  # by pace: wins take many more games to measure than visits
_FEWER_VISITS, _FEWER_WINS = 30, 5  # the target in a Classic game: per cent, and points


def run(quick: bool) -> None:
    print("  Visits and wins are one player's. Placing the castle is a visit.")
    print("  Pace     Players  Turns  Visits  With plans  Fewer   Wins  With plans")
    classic: list[tuple[Counter[str], Counter[str]]] = []
    for rolls, pace in _PACES.items():
        games = 12 if quick else _GAMES[rolls]
        for seats in (2, 3, 4):
            board = built_in_maps()[suggested_map(seats)]
            start = new_game(board, seats, STANDARD_RULES.at_pace(rolls))
            by_hand, planned = (_series(start, games, plans) for plans in (False, True))
            classic += [(by_hand, planned)] * (rolls == 1)
            print(
                f"  {pace:<9}{seats:>7}{by_hand['turns'] / games:>7.0f}"
                f"{by_hand['visits'] / games:>8.1f}{planned['visits'] / games:>12.1f}"
                f"{1 - planned['visits'] / by_hand['visits']:>7.0%}"
                f"{by_hand['wins'] / games:>7.0%}{planned['wins'] / games:>12.0%}",
                flush=True,
            )
    by_hand, planned = (sum(each, Counter[str]()) for each in zip(*classic, strict=True))
    saved = 100 * (1 - planned["visits"] / by_hand["visits"])
    lost = 100 * (by_hand["wins"] - planned["wins"]) / by_hand["games"]
    verdict = "met" if saved >= _FEWER_VISITS and lost <= _FEWER_WINS else "MISSED"
    print(
        f"  Classic: {saved:.0f}% fewer visits (target {_FEWER_VISITS}%), "
        f"wins {-lost:+.1f} points (target -{_FEWER_WINS}): {verdict}"
    )


def _series(start: State, games: int, plans: bool) -> Counter[str]:
    return sum((_play(start, seed, plans) for seed in range(games)), Counter[str]())


def _play(state: State, seed: int, plans: bool) -> Counter[str]:
    rng, dice = random.Random(seed), seeded_dice(random.Random(f"dice {seed}"))
    me, plan, counts = seed % len(state.hands), Plan(), Counter[str]()
    is_here = was_stormed = False
    while (seat := state.seat) is not None and state.round <= LAST_ROUND:
        moves: list[Action] = []
        if seat == me and not is_here:
            found = next_moves(state, me, plan) if plans and state.phase != "setup" else None
            if found is None or isinstance(found, Stop) or was_stormed:
                is_here, was_stormed = True, False
                counts["visits"] += 1
            else:
                moves = found
                plan = Plan(plan.steps[1:]) if moves[-1] in plan.steps[:1] else plan
        for action in moves or [choose("normal", state, rng)]:
            if (storm := stormed(state, action)) and storm[0] == me:
                was_stormed = True
            state, events = apply(state, seat, action, dice)
            counts["turns"] += sum(event["kind"] == "turn_began" for event in events)
        if is_here and state.seat != me:
            is_here = False
            if plans and state.phase not in ("setup", "over"):
                plan = Plan(suggest(state, me))
    counts["games"] += 1
    counts["wins"] += state.winner == me
    return counts
