"""What a game begins with, as JSON: the numbers of its rules version, and its first position.

Both are read back as they were stored, whatever the code has since made of that version.
"""

from typing import Any

from games.engine.board import Board
from games.engine.cards import NO_CARDS, cards, cards_to_json
from games.engine.position import changes_between, fold
from games.engine.rules import PURCHASES, CombatTable, Costs, Payout, Rules, standard_rules
from games.engine.setup import new_game
from games.engine.state import State


def opening_to_json(start: State) -> dict[str, Any]:
    """The opening as JSON, without house rules, which games and records store apart."""
    rules = standard_rules(start.rules.version)
    prices = zip(PURCHASES, rules.costs, strict=True)
    return {
        "costs": {purchase: cards_to_json(price) for purchase, price in prices},
        "starting_hand": cards_to_json(rules.starting_hand),
        "upgrade_tokens": list(rules.upgrade_tokens),
        "bank_rate": rules.bank_rate,
        "own_roll_pay": rules.own_roll_pay._asdict(),
        "other_roll_pay": rules.other_roll_pay._asdict(),
        "combat_table": rules.combat_table._asdict(),
        "position": changes_between(_blank(start.board, len(start.hands), rules), start),
    }


def rules_in(opening: dict[str, Any], version: int) -> Rules:
    return Rules(
        costs=Costs(**{purchase: cards(**price) for purchase, price in opening["costs"].items()}),
        version=version,
        starting_hand=cards(**opening["starting_hand"]),
        upgrade_tokens=tuple(opening["upgrade_tokens"]),
        bank_rate=opening["bank_rate"],
        own_roll_pay=Payout(**opening["own_roll_pay"]),
        other_roll_pay=Payout(**opening["other_roll_pay"]),
        combat_table=CombatTable(**opening["combat_table"]),
    )


def position_in(opening: dict[str, Any], board: Board, seats: int, rules: Rules) -> State:
    return fold(_blank(board, seats, rules), opening["position"])


def differences_from_rules(start: State, rules: Rules) -> list[str]:
    """Lists how a start differs from the one that these rules give, and so wouldn't replay."""
    dealt = new_game(start.board, len(start.hands), rules)
    numbers = zip(Rules._fields, start.rules, rules, strict=True)
    differing = [name for name, kept, due in numbers if kept != due]
    differing += [f"opening {name}" for name in changes_between(dealt, start)]
    return [f"it differs from rules version {rules.version} in its {name}" for name in differing]


def _blank(board: Board, seats: int, rules: Rules) -> State:
    return State(board, rules, (NO_CARDS,) * seats, {}, "setup", seat=None)
