"""The move that the computer suggests to a player, and its reason in words."""

from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from games.bots.suggestions import MEANS, suggested_step
from games.engine import actions
from games.engine.state import State
from games.instructions import action_in_words, trades_in_words
from games.narration import describe_armies
from games.table.choices import move_value
from games.table.suggestion_reasons import reason_for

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
    return Suggestion(sentence(state, plan), move_value(*plan), islands, reason, ends_turn)


def sentence(state: State, plan: list[actions.Action]) -> str:
    parts = []
    # On the page, combat begins by itself with the first attack.
    told = [action for action in plan if not isinstance(action, actions.BeginCombat)]
    for kind, group in groupby(told, type):
        run = list(group)
        if kind is actions.BankTrade:
            parts.append(trades_in_words(state, run))
        elif kind is actions.Sail and len(run) > _MOST_VOYAGES_TOLD:
            parts.append(f"bring your fleet into place in {len(run)} voyages")
        elif fetched := _fetch(state, run):
            parts.append(fetched)
        else:
            parts += [action_in_words(state, action) for action in run]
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
