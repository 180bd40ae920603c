"""The order of play, and the engine's two entry points: `apply` and `options`."""

from collections.abc import Callable
from typing import Any

from games.engine import actions, building, combat, income, sailing, setup, trading, victory
from games.engine.actions import Action, BeginCombat, EndTurn, Resign, Roll, Trade
from games.engine.dice import Dice
from games.engine.errors import Refusal
from games.engine.events import Event, MoveResult
from games.engine.options import Options, sample_of
from games.engine.state import Phase, State
from games.engine.territory import territory_of
from languages.messages import Message

_ROLL, _BEGIN_COMBAT, _END_TURN = Roll(), BeginCombat(), EndTurn()


def apply(state: State, seat: int, action: Action, dice: Dice) -> MoveResult:
    """The next position and what led to it. Raises Refusal before any die is drawn."""
    handler, phases = _HANDLERS[type(action)]
    if seat != state.seat:
        _check_out_of_turn(state, seat, action)
    if state.phase not in phases:
        raise Refusal("wrong_phase", _why_not_now(state, action))
    return handler(state, seat, action, dice)


def options(state: State) -> Options:
    """All that the seat to move may do, resigning and trading with players aside.

    A sequence that is cheap to count and to pick from, however long it is.
    """
    phase, seat = state.phase, state.seat
    if seat is None:
        return Options([])
    if phase == "income":
        return Options([_ROLL])
    if phase == "wild":
        return Options(list(income.WILD_OPTIONS))
    if phase == "setup":
        return Options(setup.castle_options(state))
    territory, hand = territory_of(state, seat), state.hands[seat]
    others: list[Action] = [
        *building.building_options(state, territory, hand),
        *trading.bank_options(hand, state.rules.bank_rate),
        *(combat.attack_options(state, territory) if phase == "combat" else [_BEGIN_COMBAT]),
        _END_TURN,
    ]
    return Options(others, sailing.ports(state, territory), territory.destinations)


def legal_actions(state: State) -> list[Action]:
    """The `options` as a list."""
    return list(options(state))


def some_legal_actions(state: State, most: int) -> tuple[list[Action], bool]:
    """At most so many legal actions, and whether they are all. The rest are never listed."""
    return sample_of(options(state), most)


def _end_turn(state: State, seat: int, action: EndTurn, dice: Dice) -> MoveResult:
    return _pass_on(state, seat, [{"kind": "turn_ended", "seat": seat}])


def _resign(state: State, seat: int, action: Resign, dice: Dice) -> MoveResult:
    events: list[Event] = [{"kind": "resigned", "seat": seat}]
    state, events = victory.check_elimination(victory.knock_out(state, seat), events)
    return _pass_on(state, seat, events) if state.seat == seat else (state, events)


def _pass_on(state: State, seat: int, events: list[Event]) -> MoveResult:
    following, round_ = seat, state.round
    while following == seat or following in state.out:
        following += 1
        if following == len(state.hands):
            if round_ == state.rules.round_limit:
                return victory.end_by_round_limit(state, events)
            following, round_ = 0, round_ + 1
    events.append({"kind": "turn_began", "seat": following, "round": round_})
    return income.begin_turn(state, following, round_), events


def _check_out_of_turn(state: State, seat: int, action: Action) -> None:
    if state.phase == "over":
        raise Refusal("game_over", "The game is over.")
    if not 0 <= seat < len(state.hands):
        raise Refusal("no_such_seat", "This game has no seat {seat}.", seat=seat)
    if seat in state.out:
        raise Refusal("out_of_game", "You are out of this game.")
    if not isinstance(action, Trade | Resign):
        raise Refusal("not_your_turn", "It isn't your turn.")


def _why_not_now(state: State, action: Action) -> Message:
    phase, left = state.phase, state.rolls_left
    if phase == "setup":
        return Message("The castles must all be placed first.")
    match action:
        case actions.PlaceCastle():
            return Message("The castles are all placed already.")
        case _ if phase == "income" and left > 1:
            return Message(
                "Make your {count} roll first.", "Make your {count} rolls first.", count=left
            )
        case _ if phase == "income" and state.rules.rolls > 1:
            return Message("Make your last roll first.")
        case _ if phase == "income":
            return Message("Roll the die first.")
        case _ if phase == "wild":
            return Message("Pick your wild card first.")
        case Roll():
            return Message("You have already rolled this turn.")
        case actions.PickWild():
            return Message("There is no wild card to pick.")
        case BeginCombat():
            return Message("Combat has already begun.")
    return Message("Begin combat before you attack.")


_AFTER_INCOME: tuple[Phase, ...] = ("building", "combat")
_AFTER_SETUP: tuple[Phase, ...] = ("income", "wild", *_AFTER_INCOME)
_HANDLERS: dict[type, tuple[Callable[[State, int, Any, Dice], MoveResult], tuple[Phase, ...]]] = {
    actions.PlaceCastle: (setup.place_castle, ("setup",)),
    Roll: (income.roll, ("income",)),
    actions.PickWild: (income.pick_wild, ("wild",)),
    actions.Build: (building.build, _AFTER_INCOME),
    actions.Upgrade: (building.upgrade, _AFTER_INCOME),
    actions.Sail: (sailing.sail, _AFTER_INCOME),
    actions.BankTrade: (trading.bank_trade, _AFTER_INCOME),
    BeginCombat: (combat.begin_combat, ("building",)),
    actions.Attack: (combat.attack, ("combat",)),
    EndTurn: (_end_turn, _AFTER_INCOME),
    Trade: (trading.trade, _AFTER_SETUP),
    Resign: (_resign, _AFTER_SETUP),
}
