"""Reads `?as=SEAT`, by which a caller with companions says which of their seats acts."""

from typing import Annotated

from django.http import HttpRequest
from ninja.params.functions import Query

from accounts.models import User
from games.api import schemas
from games.api.auth import caller, has_companions
from games.api.replies import game_reply
from games.store.access import visible_table
from games.store.acting import acting_user
from games.store.table import Table

_ABOUT = "Which of your seats acts. By default the seat to move if it is yours, or else your own"
AsSeat = Annotated[int | None, Query(None, alias="as", ge=0, le=3, description=_ABOUT)]


def user_as(request: HttpRequest, game_id: str, seat: int | None) -> User:
    """The user of the seat that acts. A caller without companions is spared reading the game."""
    user = caller(request)
    if seat is None and not has_companions(request):
        return user
    return acting_user(visible_table(game_id, user.pk), user, seat)


def reply_as(request: HttpRequest, table: Table, seat: int | None = None) -> schemas.Game:
    """With no seat named, the reply to a turn's last move is for the caller's next seat to move."""
    return game_reply(table, acting_user(table, caller(request), seat))
