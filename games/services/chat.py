"""What players write in a game: chat for the table, and notes for themselves."""

from datetime import timedelta

from accounts.models import User
from accounts.rate_limits import Limit
from games.engine.errors import Refusal
from games.models import Block, Message, Player
from games.models._limits import MAX_NOTES_LENGTH
from games.models.talk import MAX_MESSAGE_LENGTH
from games.services._rate_limits import spend_or_refuse
from games.services.locking import locked, seated
from games.services.texts import clean_text
from games.store.table import Table

_CHAT = Limit("chat", 20, timedelta(minutes=1), "You are writing too fast.", a_network=100)


def say(game_id: str, user: User, text: str) -> Table:
    text = clean_text(text, "A message", MAX_MESSAGE_LENGTH)
    with locked(game_id) as table:
        author = seated(table, user)
        if table.game.is_over and not table.has_started:
            raise Refusal("not_started", "This game was closed before it started.")
        if not text:
            raise Refusal("empty", "Write a message first.")
        spend_or_refuse(_CHAT, user)
        Message.objects.create(game=table.game, author=author, text=text)
        deaf = set(Block.objects.filter(blocked=user).values_list("blocker", flat=True))
        for player in table.players:
            if player.user_id and player.user_id not in deaf:
                player.unread_messages = 0 if player is author else player.unread_messages + 1
        table.touch()
    return table


def mark_read(game_id: str, user: User) -> None:
    Player.objects.filter(game=game_id, user=user).update(unread_messages=0)


def save_notes(game_id: str, user: User, text: str, before: str | None = None) -> Table:
    """`before` is what the writer began from. Whatever was saved since then is kept as well."""
    with locked(game_id) as table:
        player = seated(table, user)
        text = clean_text(text, "Notes", MAX_NOTES_LENGTH)
        if before is not None and before.splitlines() != player.notes.splitlines():
            is_edited = text.splitlines() != before.splitlines()
            text = _both_versions(player.notes, text) if is_edited else player.notes
        player.notes = text
    return table


def _both_versions(saved: str, typed: str) -> str:
    """Each stays whole. keep-place.js joins a draft to the saved notes in the same way."""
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
