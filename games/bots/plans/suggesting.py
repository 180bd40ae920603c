"""Purchases to fill a plan with. They follow from the position alone, so they are alike for all."""

import math
import random
from collections.abc import Sequence

from games.bots.plans.steps import MAX_STEPS, PlanStep, as_builder, foresee
from games.bots.styles import Style
from games.engine import turn
from games.engine.actions import Build, EndTurn, Upgrade
from games.engine.cards import RESOURCES
from games.engine.dice import ScriptedDice
from games.engine.outlook import expected_income
from games.engine.rules import MAX_PRICE
from games.engine.state import State

_BUILDER = Style(attack=-math.inf, daring=math.inf, retreats=False)
_STEPS = 6
_TURNS = 12
_MOST_ACTIONS = MAX_PRICE + 3  # sailing and bank trades before one purchase


def suggest(state: State, seat: int, steps: Sequence[PlanStep] = ()) -> tuple[PlanStep, ...]:
    """A longer plan: the steps that can still be done, and then new ones.

    Those are what a `normal` bot that never attacks would buy on the average income.
    """
    plan = [each.step for each in foresee(state, seat, steps)[0] if not each.obstacle]
    wanted, turns = min(MAX_STEPS, max(_STEPS, len(plan) + 3)), 0
    purse = [float(count) for count in state.hands[seat]] if not plan else [0.0] * len(RESOURCES)
    ahead = foresee(state, seat, plan)[1]
    purse = _after_income(ahead, seat, purse)
    while len(plan) < wanted and turns < _TURNS:
        hand = tuple(int(count + 0.5) for count in purse)
        bought = _next_purchase(as_builder(ahead, seat, hand), seat)
        if bought:
            [foreseen], ahead = foresee(ahead, seat, [bought[0]])
        if bought and not foreseen.obstacle:
            plan.append(bought[0])
            left = bought[1].hands[seat]
            purse = [now + kept - had for now, kept, had in zip(purse, left, hand, strict=True)]
        else:
            purse, turns = _after_income(ahead, seat, purse), turns + 1
    return tuple(plan)


def _after_income(state: State, seat: int, purse: list[float]) -> list[float]:
    from_dice = state.rules.rolls / len(RESOURCES)
    income = expected_income(state, seat)
    return [count + income[card] + from_dice for count, card in zip(purse, RESOURCES, strict=True)]


def _next_purchase(state: State, seat: int) -> tuple[PlanStep, State] | None:
    rng = random.Random(0)
    for _ in range(_MOST_ACTIONS):
        action = _BUILDER(state, rng)
        if isinstance(action, EndTurn):
            break
        state = turn.apply(state, seat, action, ScriptedDice())[0]
        if isinstance(action, Build | Upgrade):
            return action, state
    return None
