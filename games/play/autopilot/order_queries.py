"""Standing orders: the routine of a turn, played for someone who asked for it."""

from dataclasses import dataclass
from typing import cast

from games.engine.cards import NO_CARDS, Cards, Resource, describe, listed, read_cards
from games.models import EndOrder, Player


@dataclass(frozen=True)
class Orders:
    roll: bool = False
    wild: Resource | None = None
    end: EndOrder | None = None
    goal: Cards = NO_CARDS  # with EndOrder.SAVING


def in_words(orders: Orders) -> str:
    """Describes the orders, as in "roll and take ore on a 6". Gives "" if there are none."""
    endings = {
        EndOrder.IDLE: "end a turn in which you can neither buy nor attack",
        EndOrder.SAVING: f"end your turns until you hold {describe(orders.goal)}",
    }
    parts = ["roll"] * orders.roll + [f"take {orders.wild} on a 6"] * bool(orders.wild)
    return listed([*parts, endings[orders.end]] if orders.end else parts)


def orders_of(player: Player) -> Orders:
    return Orders(
        roll=player.order_roll,
        wild=cast(Resource, player.order_wild) or None,
        end=EndOrder(player.order_end) if player.order_end else None,
        goal=read_cards(player.order_goal, "The cards to save for"),
    )
