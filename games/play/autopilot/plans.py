"""Makes and changes a player's plan, and says why it stops.

`auto_turns` carries it out. A change never plays the turn under way: only `play_now` does.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from accounts.models import User
from games.bots.plans import suggesting
from games.bots.plans.following import Stop, next_moves
from games.bots.plans.steps import (
    MAX_STEPS,
    TOO_MANY_STEPS,
    Plan,
    PlanStep,
    describe,
    fingerprint,
    foresee,
)
from games.engine.errors import Refusal
from games.models import Actor, Player
from games.narration import with_islands_isolated
from games.play.autopilot import auto_turns
from games.store.locking import locked, playing
from games.store.plans import keep, plan_of
from games.store.refusals import StaleMove
from games.store.table import Table
from languages.messages import t


def set_plan(game_id: str, user: User, plan: Plan) -> Table:
    with _planning(game_id, user) as (table, player):
        _keep_checked(table, player, plan.steps)
        player.plan_uses_bank = plan.uses_bank
    return table


def add(game_id: str, user: User, steps: Sequence[PlanStep]) -> Table:
    with _planning(game_id, user) as (table, player):
        earlier = plan_of(player).steps
        _keep_checked(table, player, [*earlier, *steps], since=len(earlier))
    return table


def fill(game_id: str, user: User) -> Table:
    """Adds suggested steps to the plan."""
    with _planning(game_id, user) as (table, player):
        earlier = plan_of(player).steps
        steps = suggesting.suggest(table.state, player.seat_number, earlier)
        if steps == earlier:
            raise Refusal("nothing_to_suggest", "There is nothing more to suggest for now.")
        keep(player, steps)
    return table


def remove(game_id: str, user: User, place: int, seen: str) -> Table:
    """Removes the step at `place`, counted from 0, if the plan's `fingerprint` is still `seen`."""
    with _planning(game_id, user) as (table, player):
        steps = _as_seen(player, place, seen)
        keep(player, steps[:place] + steps[place + 1 :])
    return table


def put_off(game_id: str, user: User, place: int, seen: str) -> Table:
    """Swaps a step with the one after it."""
    with _planning(game_id, user) as (table, player):
        steps = _as_seen(player, place + 1, seen)
        steps[place], steps[place + 1] = steps[place + 1], steps[place]
        keep(player, steps)
    return table


def clear(game_id: str, user: User) -> Table:
    with _planning(game_id, user) as (table, player):
        keep(player, ())
    return table


def allow_bank(game_id: str, user: User, allowed: bool) -> Table:
    with _planning(game_id, user) as (table, player):
        player.plan_uses_bank = allowed
    return table


def play_now(game_id: str, user: User, version: int) -> Table:
    """Has the plan play the rest of the turn under way.

    It does so before the reply: a turn has one mail, so a later stop would call nobody.
    """
    with _planning(game_id, user) as (table, player):
        if version != table.game.seq:
            raise StaleMove
        if objection := why_not_now(table, player):
            raise Refusal("cannot_play_plan", objection)
        player.plan_stop, table.game.autopilot = {}, Actor.STANDING_ORDER
        auto_turns.play_routine(table)
    return table


@contextmanager
def _planning(game_id: str, user: User) -> Iterator[tuple[Table, Player]]:
    with locked(game_id) as table:
        player = playing(table, user)
        if table.state.phase == "setup":
            raise Refusal("wrong_phase", "You can plan once the castles are all placed.")
        yield table, player
        if player is not table.mover:
            player.plan_stop = {}  # whoever changes their plan has seen what happened


def _keep_checked(table: Table, player: Player, steps: Sequence[PlanStep], since: int = 0) -> None:
    if len(steps) > MAX_STEPS:
        raise Refusal("plan_too_long", TOO_MANY_STEPS)
    for each in foresee(table.state, player.seat_number, steps)[0][since:]:
        if each.obstacle:
            # Translators: {purchase} is as in "a village on Ochre". {why} is a whole sentence.
            raise Refusal(
                "cannot_plan",
                "You can’t plan {purchase}. {why}",
                purchase=describe(table.state, each.step),
                why=each.obstacle,
            )
    keep(player, steps)


def _as_seen(player: Player, place: int, seen: str) -> list[PlanStep]:
    steps = plan_of(player).steps
    if seen != fingerprint(steps) or place >= len(steps):
        raise Refusal(
            "plan_changed", "Your plan changed after you opened this page. Here is the new one."
        )
    return list(steps)


def why_called(table: Table, player: Player) -> str:
    """Says why the plan handed back the turn under way, or gives "" if it didn't."""
    if player is not table.mover or not player.plan_stop:
        return ""
    stop = Stop.from_json(player.plan_stop)
    if stop.reason == "used_up" and plan_of(player).steps:
        return ""  # it has been filled again since
    return " ".join([t("Your plan stopped."), with_islands_isolated(table.state.board, stop.text)])


def why_not_now(table: Table, player: Player) -> str:
    """Says why the plan can't play the rest of this turn, or gives "" if it can."""
    plan = plan_of(player)
    if player is not table.mover or table.game.autopilot:
        return t("The game isn’t waiting for you.")
    if table.game.is_paused:
        return t("The game is paused.")
    if not plan.steps:
        return t("Your plan is empty.")
    move = next_moves(table.state, player.seat_number, plan)
    return (
        " ".join([t("Your plan would stop at once."), move.text]) if isinstance(move, Stop) else ""
    )
