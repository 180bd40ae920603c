"""Has the API's routes for inviting people, by name or by mail address."""

from datetime import datetime
from typing import Literal

from django.http import HttpRequest
from ninja import Router, Schema
from ninja import Status as Reply
from pydantic import Field

from accounts.models import User
from accounts.text_direction import plain
from games import models
from games.api.auth import caller
from games.api.errors import for_players
from games.api.schemas import or_error
from games.lobby import invitations
from games.lobby.recipients import MOST_AT_ONCE
from games.store.access import visible_table
from games.store.held_seats import unanswered
from games.store.locking import seated

router = Router(tags=["Lobby"])


class NewInvitations(Schema):
    to: list[str] = Field(max_length=MOST_AT_ONCE, description="Players' names and mail addresses")


class Invitation(Schema):
    id: int
    to: str | None = Field(description="Null for an address that someone else invited")
    status: Literal["waiting", "declined"]
    held_until: datetime | None = Field(description="Null once no seat is held for it")


class InvitationPage(Schema):
    items: list[Invitation]
    next: None = None


@router.post("/games/{game_id}/invitations", response=or_error(InvitationPage, 201))
def invite(request: HttpRequest, game_id: str, body: NewInvitations) -> Reply[InvitationPage]:
    """All or none, but those seated or invited already are skipped. Gives the new invitations."""
    user = caller(request)
    with for_players(game_id, user):
        made, _ = invitations.invite_all(game_id, user, ",".join(body.to))
    return Reply(201, _page(made, user))


@router.get("/games/{game_id}/invitations", response=or_error(InvitationPage))
def list_invitations(request: HttpRequest, game_id: str) -> InvitationPage:
    """Those that haven't been taken up. For the game's players, until it starts."""
    user = caller(request)
    seated(table := visible_table(game_id, user.pk), user)
    return _page(unanswered(table) if table.game.status == models.Status.OPEN else [], user)


@router.post(
    "/games/{game_id}/invitations/{invitation_id}/withdraw", response=or_error(InvitationPage)
)
def withdraw(request: HttpRequest, game_id: str, invitation_id: int) -> InvitationPage:
    """For its sender and the game's creator. Gives those that are left."""
    user = caller(request)
    with for_players(game_id, user):
        return _page(unanswered(invitations.withdraw(game_id, user, invitation_id)), user)


def _page(rows: list[models.Invitation], reader: User) -> InvitationPage:
    return InvitationPage(
        items=[
            Invitation(
                id=row.pk,
                to=plain(row.recipient_for(reader.pk) or "") or None,
                status="declined" if row.declined else "waiting",
                held_until=row.held_until if row.holds_a_seat else None,
            )
            for row in rows
        ]
    )
