"""What pages, mail and the API say of a plan."""

from games.bots.plans.following import Stop, next_moves
from games.models import Player
from games.store.plans import plan_of
from games.store.table import Table


def why_called(table: Table, player: Player) -> str:
    """Says why the plan handed back the turn under way, or gives "" if it didn't."""
    if player is not table.mover or not player.plan_stop:
        return ""
    stop = Stop(**player.plan_stop)
    if stop.reason == "used_up" and plan_of(player).steps:
        return ""  # it has been filled again since
    return f"Your plan stopped. {stop.text}"


def why_not_now(table: Table, player: Player) -> str:
    """Says why the plan can't play the rest of this turn, or gives "" if it can."""
    plan = plan_of(player)
    if player is not table.mover or table.game.autopilot:
        return "The game isn’t waiting for you."
    if table.game.is_paused:
        return "The game is paused."
    if not plan.steps:
        return "Your plan is empty."
    move = next_moves(table.state, player.seat_number, plan)
    return f"Your plan would stop at once. {move.text}" if isinstance(move, Stop) else ""
