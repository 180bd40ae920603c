"""Has the API's routes for a player's plan."""

from typing import Any

from django.http import HttpRequest
from ninja import Router
from pydantic import BaseModel, Field, StrictBool

from accounts.models import User
from games.api.acting import AsSeat, user_as
from games.api.errors import for_players
from games.api.schemas import or_error
from games.bots.plans import steps
from games.bots.plans.following import Reason, Stop
from games.engine.action_format import action_to_json
from games.play.autopilot import plans
from games.play.autopilot.plans import why_called
from games.store.access import visible_table
from games.store.locking import seated
from games.store.plans import plan_of
from games.store.table import Table

router = Router(tags=["Play"])


class NewPlan(BaseModel):
    steps: list[dict[str, Any]] = Field(
        [], examples=[[{"do": "build", "piece": "village", "island": "ochre"}]]
    )
    bank: StrictBool = Field(True, description="Whether it may trade with the bank")


class PlanStop(BaseModel):
    reason: Reason
    text: str


class Plan(NewPlan):
    obstacles: list[str | None] = Field(description="By step: why it can't be done now")
    stopped: PlanStop | None = Field(description="Why it handed back the turn under way")


@router.get("/games/{game_id}/plan", response=or_error(Plan))
def get_plan(request: HttpRequest, game_id: str, seat: AsSeat = None) -> Plan:
    user = user_as(request, game_id, seat)
    return _reply(visible_table(game_id, user.pk), user)


@router.put("/games/{game_id}/plan", response=or_error(Plan))
def set_plan(request: HttpRequest, game_id: str, body: NewPlan, seat: AsSeat = None) -> Plan:
    """Replaces it: `{}` clears it. It begins with your next turn."""
    user = user_as(request, game_id, seat)
    with for_players(game_id, user):
        plan = steps.Plan(steps.read_steps(body.steps), body.bank)
        return _reply(plans.set_plan(game_id, user, plan), user)


@router.post("/games/{game_id}/plan/fill", response=or_error(Plan))
def fill_plan(request: HttpRequest, game_id: str, seat: AsSeat = None) -> Plan:
    """Drops the steps that have become impossible, and adds suggested ones."""
    user = user_as(request, game_id, seat)
    with for_players(game_id, user):
        return _reply(plans.fill(game_id, user), user)


def _reply(table: Table, user: User) -> Plan:
    player = seated(table, user)
    plan = plan_of(player)
    ahead = steps.foresee(table.state, player.seat_number, plan.steps)[0] if plan.steps else []
    stop = Stop.from_json(player.plan_stop) if why_called(table, player) else None
    return Plan(
        steps=[action_to_json(step) for step in plan.steps],
        bank=plan.uses_bank,
        obstacles=[each.obstacle or None for each in ahead],
        stopped=PlanStop(reason=stop.reason, text=stop.text) if stop else None,
    )
