"""Who could take up an offer to trade."""

from games.engine.cards import covers
from games.models import Offer
from games.store.table import Table


def takers(table: Table, offer: Offer) -> list[int]:
    """The seats that could accept the offer as the hands now are."""
    state = table.state
    if table.game.is_over or not covers(state.hands[offer.seat], offer.give_cards):
        return []
    wanted = offer.get_cards
    return [
        seat for seat in state.seats_in if offer.awaits(seat) and covers(state.hands[seat], wanted)
    ]
