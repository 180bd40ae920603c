"""What a plan does next in its owner's turn, or why it hands the turn back."""

import random
from collections.abc import Sequence
from typing import Any, Literal, NamedTuple

from games.bots.plans.steps import Foreseen, Plan, describe, foresee, obstacle_to
from games.bots.position import position_of
from games.bots.routes import strike
from games.bots.styles import NORMAL
from games.bots.threats import threats_to
from games.engine import turn
from games.engine.actions import Action, Attack, BankTrade, EndTurn, PickWild, Roll
from games.engine.cards import NO_CARDS, RESOURCES, Cards, gain, minus, missing, plus
from games.engine.combat import THROWS
from games.engine.dice import ScriptedDice
from games.engine.outlook import prospects, quotes
from games.engine.state import State
from games.engine.trading import bank_plan
from languages.messages import Message
from languages.stored import stored, worded

Reason = Literal["threat", "impossible", "attack", "used_up"]

_GOOD_CASTLE_CHANCE = 1 / 3
_MOST_LOOKED_AHEAD = 20  # actions
_MOST_NAMED = 3


class Stop(NamedTuple):
    reason: Reason
    why: Message | dict[str, Any] | str  # a message, as it is or as `stored` keeps it

    @property
    def text(self) -> str:
        return worded(stored(self.why))

    def to_json(self) -> dict[str, Any]:
        return {"reason": self.reason, "why": stored(self.why)}

    @staticmethod
    def from_json(row: dict[str, Any]) -> "Stop":
        return Stop(row["reason"], row.get("why") or row["text"])  # older rows have English


# Translators: "It" is the player's plan, named in the sentence before.
_USED_UP = Stop("used_up", Message("Everything in it has been bought."))


def next_moves(state: State, seat: int, plan: Plan) -> list[Action] | Stop:
    """What the plan does next: one action, or one purchase with all that it takes.

    A plan that is used up ends the turn only if nothing more could be bought in it.
    """
    if state.phase == "combat":  # begun by hand or by a stand-in
        return Stop("attack", Message("Combat has begun, so this turn is yours to end."))
    if stop := danger(state, seat):
        return stop
    ahead = foresee(state, seat, plan.steps)[0]
    if not ahead and state.phase == "income":
        return _USED_UP
    if ahead and ahead[0].obstacle:
        what, why = describe(state, ahead[0].step), obstacle_to(state, seat, ahead[0].step)
        # Translators: "It" is the plan. {purchase} is as in "a boat on Ochre"; {why} is a sentence.
        return Stop("impossible", Message("It can’t buy {purchase}. {why}", purchase=what, why=why))
    if state.phase == "income":
        return [Roll()]
    if state.phase == "wild":
        return [_best_card(state, seat, ahead, plan.uses_bank)]
    if stop := _opening(state, seat):
        return stop
    hand, rate = state.hands[seat], state.rules.bank_rate
    if not ahead:
        can_buy = any(quote.bank_trades is not None for quote in quotes(state, seat))
        return _USED_UP if can_buy else [EndTurn()]
    if (trades := _trades(hand, ahead, rate, plan.uses_bank)) is None:
        return [EndTurn()]
    step, _, voyage, _ = ahead[0]
    return [*trades, voyage, step] if voyage else [*trades, step]


def danger(state: State, seat: int) -> Stop | None:
    if targets := [threat.target for threat in threats_to(state, seat)]:
        return Stop(
            "threat",
            Message(
                "An opponent could take {islands} in one turn.", islands=_named(state, targets)
            ),
        )
    return None


def stop_for_castle_attack(before: State, action: Action) -> tuple[int, Stop] | None:
    """The seat whose castle this attacks, and why its plan stops.

    The army may be lost, so that no threat shows afterwards, but it has found a way there.
    """
    if isinstance(action, Attack) and (held := before.islands[action.target]).castle:
        name = before.board.islands[action.target].name
        return held.seat, Stop(
            "threat", Message("Your castle on {island} was attacked.", island=name)
        )
    return None


def _opening(state: State, seat: int) -> Stop | None:
    if strike(position_of(state, seat))[0] >= _GOOD_CASTLE_CHANCE:
        return Stop(
            "attack", Message("With the cards that you hold, you have a good chance at a castle.")
        )
    ready = [each for each in prospects(state, seat) if not each.needs]
    if targets := [each.attack.target for each in ready if 2 * each.chances > THROWS]:
        return Stop(
            "attack",
            Message(
                "You can attack {islands} at better than even odds.", islands=_named(state, targets)
            ),
        )
    if target := _bots_target(state, seat):
        name = state.board.islands[target].name
        return Stop(
            "attack", Message("Your cards would pay for a good attack on {island}.", island=name)
        )
    return None


def _bots_target(state: State, seat: int) -> str | None:
    """What the `normal` bot would attack in this turn, after whatever it would buy for that."""
    rng = random.Random(0)
    for _ in range(_MOST_LOOKED_AHEAD):
        action = NORMAL(state, rng)
        if isinstance(action, Attack | EndTurn):
            return action.target if isinstance(action, Attack) else None
        state = turn.apply(state, seat, action, ScriptedDice())[0]
        if state.seat != seat:
            break
    return None


def _named(state: State, islands: Sequence[str]) -> list[str | Message]:
    names: list[str | Message] = [state.board.islands[each].name for each in dict.fromkeys(islands)]
    if len(names) > _MOST_NAMED:
        count = len(names) - _MOST_NAMED + 1
        # Translators: It ends a list of islands' names.
        others = Message("{count} other island", "{count} other islands", count=count)
        names[_MOST_NAMED - 1 :] = [others]
    return names


def _trades(
    hand: Cards, ahead: Sequence[Foreseen], rate: int, uses_bank: bool
) -> list[BankTrade] | None:
    """The trades that pay for the first step, sparing cards for as many later ones as they can."""
    price = ahead[0].price
    lacking = missing(hand, price)
    if not any(lacking):
        return []
    if not uses_bank:
        return None
    for spared in range(len(ahead), 0, -1):
        kept = tuple(map(min, hand, _total(ahead[:spared])))
        if (trades := bank_plan(hand, plus(kept, lacking), rate)) is not None:
            return trades
    return None


def _best_card(state: State, seat: int, ahead: Sequence[Foreseen], uses_bank: bool) -> PickWild:
    rate = state.rules.bank_rate

    def worth(hand: Cards) -> tuple[int, ...]:
        """The steps that it buys, the cards that it keeps, and how near it comes to the rest."""
        left = list(ahead)
        while left and (trades := _trades(hand, left, rate, uses_bank)) is not None:
            for trade in trades:
                hand = gain(gain(hand, trade.give, -rate), trade.get)
            hand = minus(hand, left.pop(0).price)
        gaps = (-sum(missing(hand, _total(left[: count + 1]))) for count in range(len(left)))
        return -len(left), sum(hand), *gaps, -sum(count * count for count in hand)

    return PickWild(max(RESOURCES, key=lambda card: worth(gain(state.hands[seat], card))))


def _total(ahead: Sequence[Foreseen]) -> Cards:
    total = NO_CARDS
    for each in ahead:
        total = plus(total, each.price)
    return total
