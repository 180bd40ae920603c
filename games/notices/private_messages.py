"""Finds the private messages that a notice is to tell of."""

from games.models import Notice, PrivateMessage
from games.store.private_messages import unread_by
from games.store.table import Table

_MOST_TOLD = 5


def messages_to_tell(notice: Notice, table: Table) -> list[PrivateMessage]:
    """The latest unread ones from one writer to one seat, oldest first.

    There are none if a later notice will bring them.
    """
    occasion = table.game.sent_privately.filter(pk=notice.occasion).first()
    reader = table.player_of(occasion.reader_id) if occasion else None
    if occasion is None or reader is None or reader.keeper_id != notice.user_id:
        return []
    unread = list(unread_by(reader).filter(writer=occasion.writer_id)[:_MOST_TOLD])
    later = [each.pk for each in unread if each.pk > occasion.pk]
    queued = table.game.notices.filter(user=notice.user_id, topic=notice.topic, occasion__in=later)
    return [] if occasion not in unread or queued.exists() else unread[::-1]
