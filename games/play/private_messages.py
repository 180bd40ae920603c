"""Sends and removes private messages. Nothing here may change what a third player can see."""

from datetime import timedelta

from django.db.models import Max, Q

from accounts.models import MailTopic, User
from accounts.rate_limits import Limit, RateLimited
from games.engine.errors import Refusal
from games.models import Block, Player, PrivateMessage
from games.models.talk import MAX_MESSAGE_LENGTH
from games.play.notify import notify
from games.store.locking import change_each, locked, seated
from games.store.private_messages import addressees, unread_by
from games.store.refusals import clean_text
from games.store.table import Table
from languages.messages import Message

TOO_FAST = Message("You are writing too fast.")
PRIVATE_LIMIT = Limit("private-messages", 20, timedelta(minutes=1), TOO_FAST)


def send(
    game_id: str, user: User, to_user_id: int | None, text: str
) -> tuple[Table, PrivateMessage]:
    text = clean_text(text, Message("A message"), MAX_MESSAGE_LENGTH)
    with locked(game_id) as table:
        writer, reader = seated(table, user), table.player_of(to_user_id)
        message = write(table, writer, reader, text)
        assert reader is not None
        unread_by(writer).filter(writer=reader.user_id).update(is_read=True)  # now answered
        count_again(table, message)
        if reader.keeper_id != writer.keeper_id and unread_by(reader).filter(pk=message.pk):
            keeper = message.reader.owner or message.reader
            notify(table.game, [keeper], MailTopic.MESSAGE, occasion=message.pk)
    return table, message


def answer(game_id: str, user: User, number: int, text: str) -> Table:
    """Writes to whoever sent the user that message, and never to the next holder of their seat."""
    answered = PrivateMessage.objects.filter(game=game_id, reader=user, number=number)
    return send(game_id, user, answered.values_list("writer", flat=True).first(), text)[0]


def write(table: Table, writer: Player, reader: Player | None, text: str) -> PrivateMessage:
    """Stores a message, for `count_again` to show. Its writer can't tell if they are blocked."""
    check_allowed(table, writer)
    if reader is None or reader not in addressees(table, writer):
        raise Refusal(
            "no_reader", "You can write privately only to another person who has a seat here."
        )
    if not text:
        raise Refusal("empty", "Write a message first.")
    if Block.objects.filter(blocker=writer.keeper_id, blocked=reader.keeper_id).exists():
        raise Refusal("blocked", "You have blocked that player. Unblock them to write to them.")
    try:
        PRIVATE_LIMIT.spend(writer.keeper_id)  # by id, or a guest's neighbours would share it
    except RateLimited as error:
        raise Refusal("rate_limited", str(error)) from None
    assert writer.user is not None  # bots neither write nor are written to
    assert reader.user is not None
    return table.game.sent_privately.create(
        writer=writer.user,
        reader=reader.user,
        text=text,
        after=table.game.messages.aggregate(last=Max("pk", default=0))["last"],
    )


def check_allowed(table: Table, writer: Player) -> None:
    if not table.game.private_messages:
        raise Refusal(
            "no_private_messages", "This game has no private messages or notes on offers."
        )
    if not addressees(table, writer):
        raise Refusal(
            "no_private_messages",
            "Private messages and notes on offers need a started game with three or more people.",
        )


def count_again(table: Table, message: PrivateMessage) -> None:
    """Brings the pages of its writer and its reader up to date, and no others."""
    for player in table.players:
        if player.user_id in (message.writer_id, message.reader_id):
            player.private_revision += 1
            player.unread_private = unread_by(player).count()


def remove(table: Table, message: PrivateMessage) -> bool:
    """Says whether there was anything left to remove."""
    if not PrivateMessage.objects.filter(pk=message.pk).exclude(text="").update(text=""):
        return False
    count_again(table, message)
    return True


def mark_read(game_id: str, user: User, revision_seen: int | None) -> Table:
    """Does nothing if more has come since the page was drawn, so that its alert still goes."""
    with locked(game_id) as table:
        player = seated(table, user)
        if revision_seen in (None, player.private_revision):
            table.game.sent_privately.filter(reader=user, is_read=False).update(is_read=True)
            player.unread_private = 0
    return table


def count_unread_again(user: User) -> None:
    """For the seats that the user keeps or has written to, after a block or an erasure."""

    def count(table: Table) -> None:
        for player in table.players:
            if player.unread_private:
                player.unread_private = unread_by(player).count()

    theirs = Q(reader=user) | Q(reader__owner=user) | Q(writer=user) | Q(writer__owner=user)
    unread = PrivateMessage.objects.filter(theirs, is_read=False)
    change_each(unread.values_list("game", flat=True).distinct(), count)
