"""The parts of the game page that moves leave alone: chat, orders, house rules and options."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from games.engine.rules import PURCHASES
from games.models import Message, Player
from games.models._limits import MAX_NOTES_LENGTH
from games.models.talk import MAX_MESSAGE_LENGTH
from games.selectors._orders import in_words, orders_of
from games.selectors.table import chat_for
from games.table.reader import Reader
from games.table.standings import profile_name
from games.table.status import span

_LATEST_MESSAGES = 20
_PURCHASE_NAMES = {"upgrade1": "Upgrade to +1", "upgrade2": "Upgrade to +2"}


class Remark(NamedTuple):
    message: Message
    seat: int
    name: str
    reportable: str  # the author's username, unless it is the reader's own
    is_new: bool


def remarks(reader: Reader, newest_first: Iterable[Message], unread: int = 0) -> list[Remark]:
    players, found = {player.pk: player for player in reader.table.players}, []
    for age, message in enumerate(newest_first):
        author = players[message.author_id]
        username = "" if author is reader.player else _reportable_name(author)
        seat = author.seat_number
        found.append(Remark(message, seat, reader.names[seat], username, age < unread))
    return found[::-1]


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
    latest = list(chat_for(player)[: _LATEST_MESSAGES + 1])
    others = [each for each in reader.table.players if each is not player]
    return context | {
        "has_company": any(each.user_id for each in others),
        "has_rivals": any(each.is_person_playing for each in others),
        "remarks": remarks(reader, latest[:_LATEST_MESSAGES], player.unread_messages),
        "has_earlier_remarks": len(latest) > _LATEST_MESSAGES,
        "longest_message": MAX_MESSAGE_LENGTH,
        "longest_notes": MAX_NOTES_LENGTH,
        "orders": in_words(orders_of(player)),
    }


def _reportable_name(author: Player) -> str:
    """A guest has no profile, but one who chose a name can be reported and blocked by it."""
    user = author.user
    return user.username if user and user.is_active and user.is_named else profile_name(author)
