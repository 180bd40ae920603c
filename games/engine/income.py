"""The rules of the rolls that open a turn, and the cards that they pay."""

from games.engine.actions import Action, PickWild, Roll
from games.engine.cards import RESOURCES, gain
from games.engine.dice import Dice
from games.engine.events import Event, MoveResult
from games.engine.rules import Rules
from games.engine.state import Base, Phase, State

WILD_FACE = 6
WILD_OPTIONS: tuple[Action, ...] = tuple(PickWild(resource) for resource in RESOURCES)


def pay_per_round(base: Base, players: int, rules: Rules) -> int:
    """What a base pays if its number comes up at every roll of a round."""
    own, other = rules.own_roll_pay.of(base), rules.other_roll_pay.of(base)
    return rules.rolls * (own + (players - 1) * other)


def begin_turn(state: State, seat: int, round_: int) -> State:
    rolls = state.rules.rolls_in(round_, seat) if state.rules.knows_rolls else 0
    return state._replace(
        phase="income", seat=seat, round=round_, conquered=frozenset(), rolls_left=rolls
    )


def roll(state: State, seat: int, action: Roll, dice: Dice) -> MoveResult:
    die = dice()
    card = None if die == WILD_FACE else RESOURCES[die - 1]
    events: list[Event] = [{"kind": "rolled", "seat": seat, "die": die, "card": card}]
    hands = list(state.hands)
    if card:
        hands[seat] = gain(hands[seat], card)
    for island in state.board.numbered[die]:
        held = state.islands.get(island.id)
        if held is None or held.base is None:
            continue
        payout = state.rules.own_roll_pay if held.seat == seat else state.rules.other_roll_pay
        if count := payout.of(held.base):
            hands[held.seat] = gain(hands[held.seat], island.resource, count)
            events.append(
                {
                    "kind": "paid",
                    "seat": held.seat,
                    "island": island.id,
                    "resource": island.resource,
                    "count": count,
                }
            )
    left = max(state.rolls_left - 1, 0)
    phase = _after_a_roll(left) if card else "wild"
    return state._replace(hands=tuple(hands), phase=phase, rolls_left=left), events


def pick_wild(state: State, seat: int, action: PickWild, dice: Dice) -> MoveResult:
    state = state.with_hand(seat, gain(state.hands[seat], action.resource))
    events: list[Event] = [{"kind": "picked", "seat": seat, "resource": action.resource}]
    return state._replace(phase=_after_a_roll(state.rolls_left)), events


def _after_a_roll(rolls_left: int) -> Phase:
    return "income" if rolls_left else "building"
