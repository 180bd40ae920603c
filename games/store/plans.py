"""A plan on its Player row. A step that is bought stays there, marked, so that undo finds it."""

from collections.abc import Collection, Iterable
from typing import Any

from games.bots.plans.steps import Plan, PlanStep, read_step
from games.engine.action_format import action_to_json
from games.engine.actions import Action, Build
from games.models import Player

_BOUGHT_AT = "bought_at"  # the `seq` of the purchase


def plan_of(player: Player) -> Plan:
    return Plan(tuple(map(read_step, _pending(player))), player.plan_uses_bank)


def keep(player: Player, steps: Iterable[PlanStep]) -> None:
    player.plan = [action_to_json(step) for step in steps]


def mark_bought(player: Player, action: Action, seq: int) -> None:
    """Marks the plan's step for this purchase as bought, whoever made the purchase."""
    met = [action]
    if isinstance(action, Build) and action.piece == "city":
        met.append(Build("village", action.island))
    for each in met:
        for entry in _pending(player):
            if read_step(entry) == each:
                entry[_BOUGHT_AT] = seq
                break


def restore(player: Player, undone: Collection[int]) -> None:
    for entry in player.plan:
        if entry.get(_BOUGHT_AT) in undone:
            del entry[_BOUGHT_AT]


def _pending(player: Player) -> list[dict[str, Any]]:
    return [entry for entry in player.plan if _BOUGHT_AT not in entry]
