"""Plays the turns of bots, stand-ins, plans, standing orders and the clock."""

import logging
import math
import random
import time

from games import bots
from games.bots.plans.following import Stop, next_moves
from games.bots.plans.steps import Plan
from games.engine import turn
from games.engine.actions import Action, Attack, EndTurn, PickWild, PlaceCastle, Roll
from games.engine.cards import RESOURCES, count_of
from games.engine.dice import ScriptedDice
from games.engine.state import State
from games.models import Actor, Player
from games.models.limits import MAX_MOVES_A_TURN
from games.play import moves as play_moves
from games.play import turns
from games.play.autopilot import standing_orders
from games.play.autopilot.standing_orders import orders_of
from games.store.plans import keep, plan_of
from games.store.table import Table
from languages.messages import Message

logger = logging.getLogger(__name__)

STAND_IN_LEVEL = "normal"


def level_of(player: Player) -> str:
    return player.bot or STAND_IN_LEVEL


def is_automatic_turn(table: Table, turn_seq: int) -> bool:
    """Whether that turn is still under way, and still automatic."""
    game = table.game
    return bool(game.autopilot) and game.turn_seq == turn_seq and not game.is_paused


def play_routine(table: Table) -> None:
    """Plays as much of a locked Table's automatic turn as needs no bot to think."""
    game, turn_seq = table.game, table.game.turn_seq
    while is_automatic_turn(table, turn_seq) and (player := table.mover):
        state, actor = table.state, Actor(game.autopilot)
        if actor == Actor.STANDING_ORDER and player.plan:
            _follow_plan(table, player)
        elif actor == Actor.STANDING_ORDER:
            _follow_orders(table, player)
        elif state.phase == "income" or (actor == Actor.CLOCK and state.phase != "setup"):
            play_moves.perform(table, player, passing_action(state, player), actor)
        else:
            return


def think(table: Table, until: float = math.inf) -> list[Action]:
    """Chooses a bot's actions up to the next dice or the end of its turn.

    It needs no lock. Once `time.monotonic` reaches `until`, the rest is left for the next call.
    That changes no move.
    """
    state, player = table.state, table.mover
    assert player is not None
    # Seeded with what is public: a bot's choices must tell nothing of the dice to come.
    rng = random.Random(f"{table.game.dice_hash or table.game.pk}:{table.game.seq}")
    actions: list[Action] = []
    try:
        while state.seat is not None and player.moves_this_turn + len(actions) < MAX_MOVES_A_TURN:
            action = bots.choose(level_of(player), state, rng)
            if isinstance(action, Roll | Attack | EndTurn | PlaceCastle):
                turn.apply(state, state.seat, action, ScriptedDice([1, 1]))  # only to check it
                return [*actions, action]
            state, _ = turn.apply(state, state.seat, action, ScriptedDice())
            actions.append(action)
            if time.monotonic() >= until:
                break
    except Exception:
        # A bot that fails loses its turn; the game must not hang on it.
        logger.exception("game=%s seq=%d: the bot failed", table.game.pk, table.game.seq)
    return actions or [passing_action(state, player)]


def carry_out(table: Table, actions: list[Action]) -> None:
    player, actor = table.mover, Actor(table.game.autopilot)
    assert player is not None
    for action in actions:
        play_moves.perform(table, player, action, actor)


def _follow_plan(table: Table, player: Player) -> None:
    plan = plan_of(player)
    if player.plan_stop:  # settled before the turn began
        moves: list[Action] | Stop = Stop.from_json(player.plan_stop)
    else:
        moves = _checked_moves(table, player, plan)
    if isinstance(moves, Stop):
        if not plan.steps:
            keep(player, ())
        player.plan_stop = moves.to_json()
        turns.call_player(table.game, player)
        return
    if player.moves_this_turn + len(moves) > MAX_MOVES_A_TURN:
        moves = [passing_action(table.state, player)]
    for action in moves:
        play_moves.perform(table, player, action, Actor.PLAN)


def _checked_moves(table: Table, player: Player, plan: Plan) -> list[Action] | Stop:
    """Works out the plan's next moves, and checks them against the rules.

    A plan that fails hands the turn back, or nobody would be called and no clock would run.
    """
    state, seat = table.state, player.seat_number
    try:
        moves = next_moves(state, seat, plan)
        for action in [] if isinstance(moves, Stop) else moves:
            state, _ = turn.apply(state, seat, action, ScriptedDice([1]))
    except Exception:
        logger.exception("game=%s seq=%d: the plan failed", table.game.pk, table.game.seq)
        # Translators: "Its" is the player's plan.
        return Stop("impossible", Message("The site couldn’t work out its next step."))
    return moves


def _follow_orders(table: Table, player: Player) -> None:
    # The turn may have been left to a plan that was cleared since.
    stop = standing_orders.reason_to_stop(table.state, player) if player.has_orders else None
    player.orders_stopped = stop or ""
    if not player.orders_stopped and (action := standing_orders.next_action(table.state, player)):
        play_moves.perform(table, player, action, Actor.STANDING_ORDER)
    else:
        turns.call_player(table.game, player)


def passing_action(state: State, player: Player) -> Action:
    """Gives the action that moves a turn on without buying or attacking."""
    match state.phase:
        case "setup":
            return turn.options(state)[0]
        case "income":
            return Roll()
        case "wild":
            scarcest = min(
                RESOURCES, key=lambda each: count_of(state.hands[player.seat_number], each)
            )
            return PickWild(orders_of(player).wild or scarcest)
    return EndTurn()
