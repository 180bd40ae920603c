"""A State as JSON: whole, as records show it, or as the changes that one action made.

Folding changes runs no rule, so no later rules can alter a game that was played.
"""

from typing import Any

from games.engine.cards import RESOURCES, by_resource
from games.engine.state import Holding, State

Changes = dict[str, Any]

_PLAIN_FIELDS = ("phase", "round", "seat", "winner", "won_by")
_FOLDED_FIELDS = (*_PLAIN_FIELDS, "rolls_left")


def position_to_json(state: State) -> dict[str, Any]:
    counts_rolls = state.rules.knows_rolls and state.phase != "over"
    return {
        **{field: getattr(state, field) for field in _PLAIN_FIELDS},
        **({"rolls_left": state.rolls_left} if counts_rolls else {}),
        "hands": [by_resource(hand) for hand in state.hands],
        "islands": {
            island: _holding_to_json(state.islands[island])
            for island in state.board.islands
            if island in state.islands
        },
    }


def changes_between(before: State, after: State) -> Changes:
    changes: Changes = {
        field: getattr(after, field)
        for field in _FOLDED_FIELDS
        if getattr(before, field) != getattr(after, field)
    }
    if before.out != after.out:
        changes["out"] = list(after.out)
    if before.conquered != after.conquered:
        changes["conquered"] = sorted(after.conquered)
    if hands := {
        str(seat): by_resource(hand)
        for seat, hand in enumerate(after.hands)
        if hand != before.hands[seat]
    }:
        changes["hands"] = hands
    if islands := {
        island: _holding_to_json(after.islands[island]) if island in after.islands else None
        for island in changed_islands(before, after)
    }:
        changes["islands"] = islands
    return changes


def changed_islands(before: State, after: State) -> list[str]:
    return [
        island
        for island in after.board.islands
        if before.islands.get(island) != after.islands.get(island)
    ]


def fold(state: State, changes: Changes) -> State:
    for seat, hand in changes.get("hands", {}).items():
        state = state.with_hand(int(seat), tuple(hand[resource] for resource in RESOURCES))
    if "islands" in changes:
        state = state.with_holdings(
            {island: held and _read_holding(held) for island, held in changes["islands"].items()}
        )
    fields = {field: changes[field] for field in _FOLDED_FIELDS if field in changes}
    if "out" in changes:
        fields["out"] = tuple(changes["out"])
    if "conquered" in changes:
        fields["conquered"] = frozenset(changes["conquered"])
    return state._replace(**fields) if fields else state


def _holding_to_json(held: Holding) -> dict[str, Any]:
    return {**held._asdict(), "armies": list(held.armies)}


def _read_holding(data: dict[str, Any]) -> Holding:
    return Holding(**{**data, "armies": tuple(data["armies"])})
