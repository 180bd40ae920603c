"""Has the API's routes for chat and private messages."""

from django.http import HttpRequest
from ninja import Router, Status

from accounts.text_direction import plain
from games.api import schemas
from games.api.acting import AsSeat, user_as
from games.api.errors import for_players
from games.api.replies import link_to_next
from games.api.schemas import or_error
from games.engine.errors import Malformed
from games.models.talk import AnyMessage
from games.play import chat, private_messages
from games.store.access import visible_table
from games.store.locking import seated
from games.store.private_messages import WholeChat

router = Router(tags=["Messages"])


@router.get("/games/{game_id}/messages", response=or_error(schemas.MessagePage))
def list_messages(
    request: HttpRequest,
    game_id: str,
    before: int | None = None,
    limit: schemas.PageSize = 50,
    seat: AsSeat = None,
) -> schemas.MessagePage:
    """The chat and your private messages, newest first."""
    user = user_as(request, game_id, seat)
    table = visible_table(game_id, user.pk)
    player = seated(table, user)
    whole = WholeChat(player)
    if before is not None:
        if not (last := whole.numbered([before]).get(before)):
            raise Malformed('"before" is not the id of a message that you can read.')
        whole.keep_older_than(last)
    found = whole[: limit + 1]
    return schemas.MessagePage(
        items=[_reply(each) for each in chat.remarks_for(table, player, found[:limit])[::-1]],
        next=link_to_next(request, found[limit - 1].number if found[limit:] else None),
    )


@router.post("/games/{game_id}/messages", response=or_error(schemas.Message, 201))
def send_message(
    request: HttpRequest, game_id: str, body: schemas.NewMessage, seat: AsSeat = None
) -> Status[schemas.Message]:
    """With `to`, only that seat's player learns of it."""
    user = user_as(request, game_id, seat)
    message: AnyMessage
    with for_players(game_id, user):
        if body.to is None:
            table, message = chat.post(game_id, user, body.text)
        else:
            people = {each.seat: each.user_id for each in visible_table(game_id, user.pk).players}
            table, message = private_messages.send(game_id, user, people.get(body.to), body.text)
    return Status(201, _reply(chat.remarks_for(table, seated(table, user), [message])[0]))


def _reply(remark: chat.Remark) -> schemas.Message:
    return schemas.Message(
        id=remark.message.number,
        seat=remark.seat,
        name=plain(remark.name),
        private=remark.is_private,
        to=remark.to_seat,
        text=remark.message.text,
        at=remark.message.at,
    )
