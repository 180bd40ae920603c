"""A player's standing orders, as one value."""

from dataclasses import dataclass
from typing import cast

from games.engine.cards import NO_CARDS, Cards, Resource, read_cards
from games.models import EndOrder, Player


@dataclass(frozen=True)
class Orders:
    roll: bool = False
    wild: Resource | None = None
    end: EndOrder | None = None
    goal: Cards = NO_CARDS  # with EndOrder.SAVING


def orders_of(player: Player) -> Orders:
    return Orders(
        roll=player.order_roll,
        wild=cast(Resource, player.order_wild) or None,
        end=EndOrder(player.order_end) if player.order_end else None,
        goal=read_cards(player.order_goal, "The cards to save for"),
    )
