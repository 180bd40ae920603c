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
from games.models import Block, Message, Player, PrivateMessage, Report
from games.models.limits import MAX_NOTES_LENGTH
from games.models.talk import MAX_MESSAGE_LENGTH, AnyMessage
from games.play import private_messages
from games.store.locking import locked, seated
from games.store.private_messages import WholeChat, addressees, private_revision
from games.store.refusals import clean_text, spend_or_refuse
from games.store.table import Table
from languages.messages import t

CHAT_LIMIT = Limit("chat", 20, timedelta(minutes=1), private_messages.TOO_FAST, a_network=100)

_MESSAGE = re.compile(
    rf"(?s)\S.{{0,{MAX_MESSAGE_LENGTH - 1}}}(?=\s|$)|\S{{1,{MAX_MESSAGE_LENGTH}}}"
)

_LATEST_MESSAGES = 20


def say(game_id: str, user: User, text: str, answers: int | None = None) -> Table:
    """Writes to all, unless it `answers` the private message with that number."""
    if answers:
        return private_messages.answer(game_id, user, answers, text)
    return post(game_id, user, text)[0]


def post(game_id: str, user: User, text: str) -> tuple[Table, Message]:
    text = clean_text(text, t("A message"), MAX_MESSAGE_LENGTH)
    with locked(game_id) as table:
        author = seated(table, user)
        if table.game.is_over and not table.has_started:
            raise Refusal("not_started", "This game was closed before it started.")
        message = write(table, author, text)
    return table, message


def write(table: Table, author: Player, text: str) -> Message:
    assert author.user is not None
    if not text:
        raise Refusal("empty", "Write a message first.")
    spend_or_refuse(CHAT_LIMIT, author.user.owner or author.user)
    blockers = set(Block.objects.filter(blocked=author.keeper_id).values_list("blocker", flat=True))
    for player in table.players:
        if player.user_id and player.keeper_id not in blockers:
            player.unread_messages = 0 if player is author else player.unread_messages + 1
    table.touch()
    return Message.objects.create(game=table.game, author=author, text=text)


def mark_read(game_id: str, user: User) -> None:
    Player.objects.filter(game=game_id, user=user).update(unread_messages=0)


def save_notes(game_id: str, user: User, text: str, before: str | None = None) -> Table:
    """Saves the player's private notes.

    `before` is the text that they began from. Whatever was saved since then is kept as well.
    """
    with locked(game_id) as table:
        player = seated(table, user)
        text = clean_text(text, t("Notes"), MAX_NOTES_LENGTH)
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


def delete_message(game_id: str, user: User, number: int) -> Table:
    with locked(game_id) as table:
        message = WholeChat(seated(table, user)).numbered([number]).get(number)
        if message is None or message.writer != user:
            raise Refusal("not_yours", "You can delete only your own messages.")
        if remove(table, message):
            reports = Report.objects.filter(**report_fields(message), closed_at=None)
            reports.update(deleted_text=message.text)
    return table


def remove(table: Table, message: AnyMessage) -> bool:
    """Says whether there was anything left to remove."""
    if isinstance(message, PrivateMessage):
        return private_messages.remove(table, message)
    if removed := Message.objects.filter(pk=message.pk).exclude(text="").update(text=""):
        table.touch()
    return bool(removed)


def report_fields(message: AnyMessage | None) -> dict[str, AnyMessage | None]:
    return {"private_message" if isinstance(message, PrivateMessage) else "message": message}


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
        table = say(game_id, user, text, held.answers)
    row.delete()
    return table


class Remark(NamedTuple):
    message: AnyMessage
    seat: int | None  # None before the start, and for a writer who has left
    name: str
    reportable: str  # the author's username, unless it is the reader's own
    is_new: bool
    is_own: bool
    is_private: bool = False
    to_seat: int | None = None
    to_name: str = ""
    is_covered: bool = False  # until asked for, as others share the screen


def remarks_for(
    table: Table, reader: Player | None, newest_first: Iterable[AnyMessage], unread: int = 0
) -> list[Remark]:
    named = {
        player.user_id: (player.seat, name)
        for player, name in zip(table.players, table.names, strict=True)
    }
    users = {player.pk: player.user for player in table.players}
    me, keeper = (reader.user_id, reader.keeper_id) if reader else (None, None)
    found = []
    for message in newest_first:
        writer = (
            message.writer
            if isinstance(message, PrivateMessage)
            else (users.get(message.author_id or 0) or message.writer)
        )
        assert writer is not None
        seat, name = named.get(writer.pk, (None, writer.display_name))
        username = "" if writer.keeper_id == keeper else _reported_as(writer.owner or writer)
        remark = Remark(message, seat, name, username, unread > 0, writer.pk == me)
        if isinstance(message, PrivateMessage):
            to_seat, to_name = named.get(message.reader_id, (None, message.reader.display_name))
            remark = remark._replace(
                is_new=not (remark.is_own or message.is_read),
                is_private=True,
                to_seat=to_seat,
                to_name=to_name,
                is_covered=len(table.kept_by(keeper)) > 1,
            )
        else:
            unread -= 1
        found.append(remark)
    return found[::-1]


def _reported_as(user: User) -> str:
    # A guest has no profile, but one who chose a name can be reported and blocked by it.
    return user.username if user.is_active and (user.is_named or not user.is_guest) else ""


def chat_context(table: Table, reader: Player) -> dict[str, Any]:
    latest = WholeChat(reader)[: _LATEST_MESSAGES + 1]
    held: Iterable[HeldWords] = []
    if takes_replies():
        own = HeldWords.objects.filter(user=reader.user_id, chat=reader.game_id)
        held = own.exclude(text="").order_by("pk")
    return {
        "held_words": held,
        "remarks": remarks_for(table, reader, latest[:_LATEST_MESSAGES], reader.unread_messages),
        "has_earlier_remarks": len(latest) > _LATEST_MESSAGES,
        "addressees": {
            str(each.user_id): table.names[each.seat_number] for each in addressees(table, reader)
        },
        "private_revision": private_revision(table, reader),
        "longest_message": MAX_MESSAGE_LENGTH,
    }
