"""Who could take up an offer to trade."""

from games.engine.cards import covers
from games.engine.state import State
from games.models import Offer
from games.store.log import position_at
from games.store.table import Table


def takers(table: Table, offer: Offer) -> list[int]:
    """The seats that could accept the offer as the hands now are."""
    return [] if table.game.is_over else _takers_in(table.state, offer)


def may_yet_be_taken(table: Table, offer: Offer) -> bool:
    """Now, or once the player to move has undone what they can."""
    if takers(table, offer):
        return True
    steps = table.game.undoable
    return bool(steps and _takers_in(position_at(table.game, steps[0][0] - 1), offer))


def _takers_in(state: State, offer: Offer) -> list[int]:
    if not covers(state.hands[offer.seat], offer.give_cards):
        return []
    wanted = offer.get_cards
    return [
        seat for seat in state.seats_in if offer.awaits(seat) and covers(state.hands[seat], wanted)
    ]
