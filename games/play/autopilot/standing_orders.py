"""Standing orders: the routine of a turn, played for someone who asked for it."""

from dataclasses import dataclass
from typing import cast

from accounts.models import User
from games.bots.threats import threats_to
from games.engine.actions import Action, EndTurn, PickWild, Roll
from games.engine.cards import (
    NO_CARDS,
    Cards,
    Resource,
    cards_to_json,
    covers,
    describe,
    read_cards,
)
from games.engine.errors import Refusal
from games.engine.outlook import is_idle
from games.engine.state import State
from games.engine.terms import term
from games.models import Actor, EndOrder, OrdersStop, Player
from games.models.limits import MAX_TURNS_IN_A_ROW
from games.store.locking import locked, playing
from games.store.table import Table
from languages.messages import Message, t


@dataclass(frozen=True)
class Orders:
    roll: bool = False
    wild: Resource | None = None
    end: EndOrder | None = None
    goal: Cards = NO_CARDS  # with EndOrder.SAVING


def describe_orders(orders: Orders) -> str:
    """Describes the orders in whole sentences. Gives "" if there are none."""
    says = []
    if orders.roll:
        says.append(t("Your standing orders roll for you."))
    if orders.wild:
        says.append(t("Your standing orders take {resource} on a 6.", resource=term(orders.wild)))
    if orders.end == EndOrder.IDLE:
        says.append(t("Your standing orders end a turn in which you can neither buy nor attack."))
    elif orders.end == EndOrder.SAVING:
        cards = describe(orders.goal)
        says.append(t("Your standing orders end your turns until you hold {cards}.", cards=cards))
    return " ".join(says)


def orders_of(player: Player) -> Orders:
    return Orders(
        roll=player.order_roll,
        wild=cast(Resource, player.order_wild) or None,
        end=EndOrder(player.order_end) if player.order_end else None,
        goal=read_cards(player.order_goal, Message("The cards to save for")),
    )


def set_orders(game_id: str, user: User, orders: Orders) -> Table:
    """Saves the player's standing orders.

    They apply at once, unless the player has done more by hand this turn than take income.
    """
    goal = orders.goal if orders.end == EndOrder.SAVING else NO_CARDS
    if orders.end == EndOrder.SAVING and not any(goal):
        raise Refusal("no_goal", "Say which cards you are saving up for.")
    with locked(game_id) as table:
        player = playing(table, user)
        player.order_roll, player.order_wild = orders.roll, orders.wild or ""
        player.order_end, player.order_goal = orders.end or "", cards_to_json(goal)
        player.order_streak, player.orders_stopped = 0, ""
        untouched = player is table.mover and not player.moves_this_turn
        if untouched and player.has_orders and not (table.game.autopilot or player.plan):
            table.game.autopilot = Actor.STANDING_ORDER
    return table


def reason_to_stop(state: State, player: Player) -> OrdersStop | None:
    if threats_to(state, player.seat_number):
        return OrdersStop.THREAT
    return OrdersStop.STREAK if player.order_streak >= MAX_TURNS_IN_A_ROW else None


def next_action(state: State, player: Player) -> Action | None:
    """Gives the orders' next action, or None when they leave it to the player."""
    orders, seat = orders_of(player), player.seat_number
    # A wild card that an order took mustn't leave the player to come back for the other dice.
    has_rolled = 0 < state.rolls_left < state.rules.rolls_in(state.round, seat)
    if state.phase == "income" and (orders.roll or (orders.wild and has_rolled)):
        return Roll()
    if state.phase == "wild" and orders.wild:
        return PickWild(orders.wild)
    if state.phase == "building" and orders.end:
        saving = orders.end == EndOrder.SAVING
        if not covers(state.hands[seat], orders.goal) if saving else is_idle(state, seat):
            return EndTurn()
    return None
