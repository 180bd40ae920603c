"""The rules of the roll that opens a turn, and the cards that it pays."""

from typing import cast

from games.engine.actions import Action, PickWild, Roll
from games.engine.cards import RESOURCES, gain
from games.engine.dice import Dice
from games.engine.events import Event, Outcome
from games.engine.rules import Rules
from games.engine.state import Base, State

WILD_FACE = 6
WILD_OPTIONS: tuple[Action, ...] = tuple(PickWild(resource) for resource in RESOURCES)

# Deprecated: version 1's; read a game's Rules.
OWN_ROLL_PAY = cast(dict[Base, int], Rules().own_roll_pay._asdict())
OTHER_ROLL_PAY = cast(dict[Base, int], Rules().other_roll_pay._asdict())


def pay_per_round(base: Base, players: int, rules: Rules) -> int:
    """What a base pays if its number comes up at every roll of a round."""
    return rules.own_roll_pay.of(base) + (players - 1) * rules.other_roll_pay.of(base)


def roll(state: State, seat: int, action: Roll, dice: Dice) -> Outcome:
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
    return state._replace(hands=tuple(hands), phase="building" if card else "wild"), events


def pick_wild(state: State, seat: int, action: PickWild, dice: Dice) -> Outcome:
    state = state.with_hand(seat, gain(state.hands[seat], action.resource))
    events: list[Event] = [{"kind": "picked", "seat": seat, "resource": action.resource}]
    return state._replace(phase="building"), events
