"""What the computer would do in the player's place."""

import random
from typing import NamedTuple

from games import bots
from games.engine import actions, turn
from games.engine.building import PIECE_NAMES
from games.engine.dice import ScriptedDice
from games.engine.state import State
from games.narration import describe_armies
from games.table.choices import move_value

_LEVEL = "normal"  # quick enough to think during a request
_LONGEST = 10


class Suggestion(NamedTuple):
    text: str
    move: str
    islands: tuple[str, ...]


def suggest(state: State, seed: str) -> Suggestion:
    """Bank trades and the start of combat mean little alone, so what they lead to comes too."""
    rng = random.Random(seed)
    plan: list[actions.Action] = []
    while state.seat is not None:
        action = bots.choose(_LEVEL, state, rng)
        if plan and isinstance(action, actions.EndTurn):
            break
        plan.append(action)
        if len(plan) == _LONGEST or not isinstance(action, actions.BankTrade | actions.BeginCombat):
            break
        state, _ = turn.apply(state, state.seat, action, ScriptedDice())
    text = ", then ".join(_words(state, action) for action in plan)
    places = (getattr(plan[-1], field, None) for field in ("island", "source", "target"))
    return Suggestion(
        f"{text[0].upper()}{text[1:]}.", move_value(*plan), tuple(filter(None, places))
    )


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
        case actions.BankTrade(give, get):
            return f"give the bank {state.rules.bank_rate} {give} for 1 {get}"
        case actions.BeginCombat():
            return "begin combat"
        case actions.Attack(source, target, army):
            force = describe_armies([army])
            return f"attack {islands[target].name} from {islands[source].name} with {force}"
    return "end your turn"
