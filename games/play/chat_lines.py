"""Chat messages as a page shows them, in the waiting room and at the table."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from accounts.mail.inbox.sent import takes_replies
from accounts.models import HeldWords
from games.models import Message, Player
from games.models.talk import MAX_MESSAGE_LENGTH
from games.store.table import Table
from games.store.table_queries import chat_for

_LATEST_MESSAGES = 20


class Remark(NamedTuple):
    message: Message
    seat: int | None  # None before the start, and for a writer who has left
    name: str
    reportable: str  # the author's username, unless it is the reader's own
    is_new: bool
    is_own: bool


def remarks_for(
    table: Table, reader: Player | None, newest_first: Iterable[Message], unread: int = 0
) -> list[Remark]:
    named = {each.pk: (each, name) for each, name in zip(table.players, table.names, strict=True)}
    found = []
    for age, message in enumerate(newest_first):
        author, name = named.get(message.author_id or 0, (None, ""))
        writer = author.user if author else message.writer
        assert writer is not None
        is_own = reader is not None and reader.user_id == writer.pk
        # A guest has no profile, but one who chose a name can be reported and blocked by it.
        has_name = writer.is_active and (writer.is_named or not writer.is_guest)
        username = writer.username if has_name and not is_own else ""
        seat = author.seat if author else None
        name = name or writer.display_name
        found.append(Remark(message, seat, name, username, age < unread, is_own))
    return found[::-1]


def chat_context(table: Table, reader: Player) -> dict[str, Any]:
    latest = list(chat_for(reader)[: _LATEST_MESSAGES + 1])
    held = HeldWords.objects.filter(user=reader.user_id, chat=reader.game_id).exclude(text="")
    return {
        "held_words": held.order_by("pk") if takes_replies() else [],
        "remarks": remarks_for(table, reader, latest[:_LATEST_MESSAGES], reader.unread_messages),
        "has_earlier_remarks": len(latest) > _LATEST_MESSAGES,
        "longest_message": MAX_MESSAGE_LENGTH,
    }
