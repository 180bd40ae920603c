"""What players write in a game, and how pages show it: chat for all, and private notes."""

import re
from collections.abc import Iterable
from datetime import timedelta
from typing import Any, NamedTuple

from django.db import transaction

from accounts.mail.inbox.sent import takes_replies
from accounts.models import HeldWords, User
from accounts.rate_limits import Limit
from games.engine.errors import Refusal
from games.models import Block, Message, Player, Report
from games.models.limits import MAX_NOTES_LENGTH
from games.models.talk import MAX_MESSAGE_LENGTH
from games.store.locking import locked, seated
from games.store.refusals import clean_text, spend_or_refuse
from games.store.table import Table
from games.store.table_queries import chat_for

CHAT_LIMIT = Limit("chat", 20, timedelta(minutes=1), "You are writing too fast.", a_network=100)

_MESSAGE = re.compile(
    rf"(?s)\S.{{0,{MAX_MESSAGE_LENGTH - 1}}}(?=\s|$)|\S{{1,{MAX_MESSAGE_LENGTH}}}"
)

_LATEST_MESSAGES = 20


def say(game_id: str, user: User, text: str) -> Table:
    text = clean_text(text, "A message", MAX_MESSAGE_LENGTH)
    with locked(game_id) as table:
        author = seated(table, user)
        if table.game.is_over and not table.has_started:
            raise Refusal("not_started", "This game was closed before it started.")
        if not text:
            raise Refusal("empty", "Write a message first.")
        spend_or_refuse(CHAT_LIMIT, user)
        Message.objects.create(game=table.game, author=author, text=text)
        blockers = set(Block.objects.filter(blocked=user).values_list("blocker", flat=True))
        for player in table.players:
            if player.user_id and player.user_id not in blockers:
                player.unread_messages = 0 if player is author else player.unread_messages + 1
        table.touch()
    return table


def mark_read(game_id: str, user: User) -> None:
    Player.objects.filter(game=game_id, user=user).update(unread_messages=0)


def save_notes(game_id: str, user: User, text: str, before: str | None = None) -> Table:
    """Saves the player's private notes.

    `before` is the text that they began from. Whatever was saved since then is kept as well.
    """
    with locked(game_id) as table:
        player = seated(table, user)
        text = clean_text(text, "Notes", MAX_NOTES_LENGTH)
        if before is not None and before.splitlines() != player.notes.splitlines():
            is_edited = text.splitlines() != before.splitlines()
            text = _both_versions(player.notes, text) if is_edited else player.notes
        player.notes = text
    return table


def _both_versions(saved: str, typed: str) -> str:
    """Joins two versions of the notes, keeping each whole, as keep-place.js does with a draft."""
    saved, typed = ("\n".join(text.splitlines()) for text in (saved, typed))
    for longer, shorter in ((saved, typed), (typed, saved)):
        if not shorter or f"\n{shorter}\n" in f"\n{longer}\n":
            return longer
    both = f"{saved}\n\n{typed}"
    if len(both) > MAX_NOTES_LENGTH:
        raise Refusal(
            "notes_changed",
            "Your notes have changed in another tab or device, and there is no room for both "
            "versions. Copy what you need from here, then reload the page.",
        )
    return both


def delete_message(game_id: str, user: User, message_id: int) -> Table:
    with locked(game_id) as table:
        seated(table, user)
        message = table.game.messages.filter(pk=message_id).first()
        if message is None or message.writer != user:
            raise Refusal("not_yours", "You can delete only your own messages.")
        if message.text:
            Report.objects.filter(message=message, closed_at=None).update(deleted_text=message.text)
            table.game.messages.filter(pk=message.pk).update(text="")
            table.touch()
    return table


@transaction.atomic
def settle_held_words(game_id: str, user: User, held_id: int, *, post: bool) -> Table:
    """Posts or discards a mailed reply that was held back. A long one becomes several messages."""
    row = user.held_words.filter(pk=held_id, chat=game_id).exclude(text="")
    with locked(game_id) as table:
        seated(table, user)
        if not (held := row.first()):
            raise Refusal("settled", "You have already posted or discarded those words.")
    if not post:
        row.update(text="")
        return table
    for text in _MESSAGE.findall(held.text):
        table = say(game_id, user, text)
    row.delete()
    return table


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
    held: Iterable[HeldWords] = []
    if takes_replies():
        own = HeldWords.objects.filter(user=reader.user_id, chat=reader.game_id)
        held = own.exclude(text="").order_by("pk")
    return {
        "held_words": held,
        "remarks": remarks_for(table, reader, latest[:_LATEST_MESSAGES], reader.unread_messages),
        "has_earlier_remarks": len(latest) > _LATEST_MESSAGES,
        "longest_message": MAX_MESSAGE_LENGTH,
    }
