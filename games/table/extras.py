"""The parts of the game page that moves leave alone: chat, orders, house rules and options."""

from collections.abc import Iterable
from typing import Any

from games.engine.rules import PURCHASES
from games.models import Message
from games.models.limits import MAX_NOTES_LENGTH
from games.play.autopilot.order_queries import in_words, orders_of
from games.play.chat_lines import Remark, chat_context, remarks_for
from games.store.handovers import on_offer
from games.table.reader import Reader
from games.table.status import span

_PURCHASE_NAMES = {"upgrade1": "Upgrade to +1", "upgrade2": "Upgrade to +2"}


def remarks(reader: Reader, newest_first: Iterable[Message], unread: int = 0) -> list[Remark]:
    return remarks_for(reader.table, reader.player, newest_first, unread)


def extras_context(reader: Reader) -> dict[str, Any]:
    game, state, player = reader.table.game, reader.table.state, reader.player
    house_prices = state.rules.house_prices
    context: dict[str, Any] = {
        "map_name": state.board.name,
        "turn_time": span(game.turn_time),
        "round_limit": state.rules.round_limit,
        "prices": [
            (_PURCHASE_NAMES.get(name, name.capitalize()), price, name in house_prices)
            for name, price in zip(PURCHASES, state.rules.costs, strict=True)
        ],
    }
    if player is None:
        return context
    others = [each for each in reader.table.players if each is not player]
    return context | {
        "has_company": any(each.user_id for each in others),
        "has_rivals": any(each.is_person_playing for each in others),
        **chat_context(reader.table, player),
        "may_hand_over": player.is_person_playing and bool(on_offer(game, reader.table.players)),
        "longest_notes": MAX_NOTES_LENGTH,
        "orders": in_words(orders_of(player)),
    }
