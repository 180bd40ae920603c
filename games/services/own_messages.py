"""A writer's say over their own words: deleting a message, and settling held words of a reply."""

import re

from django.db import transaction

from accounts.models import User
from games.engine.errors import Refusal
from games.models import Report
from games.models.talk import MAX_MESSAGE_LENGTH
from games.services.chat import say
from games.services.locking import locked, seated
from games.store.table import Table

_MESSAGE = re.compile(
    rf"(?s)\S.{{0,{MAX_MESSAGE_LENGTH - 1}}}(?=\s|$)|\S{{1,{MAX_MESSAGE_LENGTH}}}"
)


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
    """Long ones are posted as several messages."""
    row = user.held_words.filter(pk=held_id, chat=game_id).exclude(text="")
    with locked(game_id) as table:
        seated(table, user)
        if not (held := row.first()):
            raise Refusal("settled", "Those words were posted or discarded already.")
    if not post:
        row.update(text="")
        return table
    for text in _MESSAGE.findall(held.text):
        table = say(game_id, user, text)
    row.delete()
    return table
