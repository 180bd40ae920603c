"""What the computer would do in the player's place."""

from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import NamedTuple

from games.bots._suggesting import MEANS, suggested_step
from games.engine import actions
from games.engine.building import PIECE_NAMES
from games.engine.cards import NO_CARDS, describe, gain
from games.engine.state import State
from games.narration import describe_armies
from games.table._reasons import reason_for
from games.table.choices import move_value

_MOST_VOYAGES_TOLD = 2


class Suggestion(NamedTuple):
    text: str
    move: str
    islands: tuple[str, ...]
    reason: str = ""
    ends_turn: bool = False


def suggest(state: State, seed: str) -> Suggestion:
    """One step: a purchase, an attack or the turn's end, with the trades and sailing before it."""
    steps = list(suggested_step(state, seed))
    state, plan = steps[-1][0], [action for _, action in steps]
    assert state.seat is not None
    goal, voyages = plan[-1], [each for each in plan if isinstance(each, actions.Sail)]
    if isinstance(goal, MEANS):
        reason = "This prepares a move that is too long for one step."
    else:
        reason = reason_for(state, state.seat, goal, bool(voyages))
    shown = voyages[-1] if voyages and isinstance(goal, actions.EndTurn) else goal
    places = (getattr(shown, field, None) for field in ("island", "source", "target"))
    islands, ends_turn = tuple(filter(None, places)), isinstance(goal, actions.EndTurn)
    return Suggestion(_sentence(state, plan), move_value(*plan), islands, reason, ends_turn)


def _sentence(state: State, plan: list[actions.Action]) -> str:
    parts = []
    # On the page, combat begins by itself with the first attack.
    told = [action for action in plan if not isinstance(action, actions.BeginCombat)]
    for kind, group in groupby(told, type):
        run = list(group)
        if kind is actions.BankTrade:
            parts.append(_trades(state, run))
        elif kind is actions.Sail and len(run) > _MOST_VOYAGES_TOLD:
            parts.append(f"bring your fleet into place in {len(run)} voyages")
        elif fetched := _fetch(state, run):
            parts.append(fetched)
        else:
            parts += [_words(state, action) for action in run]
    text = f"{', '.join(parts[:-1])}, then {parts[-1]}" if parts[1:] else parts[0]
    return f"{text[0].upper()}{text[1:]}."


def _fetch(state: State, run: Sequence[actions.Action]) -> str:
    """An empty boat that goes to pick armies up needn't be told as a voyage of its own."""
    match run:
        case [actions.Sail(_, stop, ()), actions.Sail(source, target, armies)]:
            if stop == source and armies:
                names = [state.board.islands[each].name for each in (source, target)]
                return f"fetch {describe_armies(armies)} from {names[0]} to {names[1]}"
    return ""


def _trades(state: State, trades: Iterable[actions.Action]) -> str:
    given = got = NO_CARDS
    for trade in trades:
        assert isinstance(trade, actions.BankTrade)
        given, got = gain(given, trade.give, state.rules.bank_rate), gain(got, trade.get)
    return f"give the bank {describe(given)} for {describe(got)}"


def _words(state: State, action: actions.Action) -> str:
    islands = state.board.islands
    match action:
        case actions.PlaceCastle(island):
            return f"place your castle on {islands[island].name}"
        case actions.Roll():
            return "roll the dice" if state.rolls_left > 1 else "roll the die"
        case actions.PickWild(resource):
            return f"take {resource}"
        case actions.Build(piece, island):
            return f"build {PIECE_NAMES[piece]} on {islands[island].name}"
        case actions.Upgrade(island, army):
            return f"upgrade an army on {islands[island].name} to +{army + 1}"
        case actions.Sail(source, target, armies):
            cargo = f" with {describe_armies(armies)}" if armies else ""
            return f"sail from {islands[source].name} to {islands[target].name}{cargo}"
        case actions.Attack(source, target, army):
            force = describe_armies([army])
            return f"attack {islands[target].name} from {islands[source].name} with {force}"
    return "end your turn"
