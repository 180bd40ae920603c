"""Asking people by name, for a new game or a rematch."""

from contextlib import suppress
from datetime import timedelta

from accounts._naming import user_known_as
from accounts.models import MailTopic, User
from accounts.rate_limits import Limit
from games.engine.errors import Refusal
from games.models import Invitation, Status
from games.selectors._blocks import bars_rematch, is_kept_out, shunned_ids
from games.services import lobby
from games.services._rate_limits import spend_or_refuse
from games.services._tidings import tell
from games.services.locking import locked, seated
from games.services.notices import notify
from games.services.texts import clean_text
from games.store._tidings import Kind, Tiding
from games.store.boards import board_of, rules_of
from games.store.table import Table

_DAY = timedelta(days=1)
_SENT = Limit("invitations", 30, _DAY, "You have sent a lot of invitations today.")
# Past these the invitation still shows in "My games", but brings no mail.
_MAILS_FROM_ONE = Limit("invitation-pair", 3, _DAY)
_MAILS_FROM_ALL = Limit("invitation-mails", 10, _DAY)


def invite(game_id: str, user: User, name: str) -> Table:
    name = clean_text(name, "A name", 150)
    with locked(game_id) as table:
        seated(table, user)
        lobby.check_open(table)
        invitee = user_known_as(name)
        if invitee is None or invitee.is_guest or not invitee.is_active:
            raise Refusal(
                "no_such_player",
                f"Nobody here is called “{name}”. Check the spelling, or send them the link.",
            )
        _invite(table, user, invitee)
    return table


def decline(game_id: str, user: User) -> None:
    with locked(game_id) as table:
        if (invitation := table.game.invitations.filter(invitee=user).first()) is None:
            raise Refusal("not_invited", "You have no invitation to this game.")
        if not invitation.declined and (inviter := table.player_of(invitation.inviter_id)):
            tell(table, [inviter], Tiding(Kind.INVITATION_DECLINED, user.pk))
        invitation.declined = True
        invitation.save(update_fields=["declined"])
        table.touch()


def rematch(game_id: str, user: User) -> Table:
    """The new game, with the user in it. The first to ask makes it and invites the others."""
    with locked(game_id) as old:
        seated(old, user)
        if not (old.game.is_over and old.has_started):
            raise Refusal("not_over", "A rematch has to wait until this game is over.")
        if (waiting := old.game.rematch) and not waiting.is_over:
            in_it = waiting.players.filter(user=user).exists()
            if in_it or waiting.status == Status.OPEN:
                return lobby.join(waiting.pk, user, waiting.invite_key)
        if bars_rematch(old.players, user.pk, shunned_ids(user.pk)):
            raise Refusal("blocked", "There can't be a rematch of this game.")
        old.game.rematch = lobby.create_game(user, _same_setup(old)).game
        with locked(old.game.rematch.pk) as table:
            for other in (player.user for player in old.players):
                if other and other.is_active and other != user:
                    with suppress(Refusal):
                        _invite(table, user, other)
    return table


def _invite(table: Table, inviter: User, invitee: User) -> None:
    game, name = table.game, invitee.display_name
    if table.player_of(invitee.pk):
        raise Refusal("seated_already", f"{name} is in this game already.")
    if game.invitations.filter(invitee=invitee).exists():
        raise Refusal("invited_already", f"{name} has been invited already.")
    if is_kept_out(table, invitee.pk):
        raise Refusal("blocked", f"You can't invite {name}.")
    spend_or_refuse(_SENT, inviter)
    invitation = Invitation.objects.create(game=game, inviter=inviter, invitee=invitee)
    if _MAILS_FROM_ONE.allows((inviter.pk, invitee.pk)) and _MAILS_FROM_ALL.allows(invitee.pk):
        notify(game, [invitee], MailTopic.INVITATION, occasion=invitation.pk)
    table.touch()


def _same_setup(table: Table) -> lobby.Setup:
    game = table.game
    levels = tuple(player.bot for player in table.players if player.bot)
    return lobby.Setup(
        seats=game.seats,
        bots=levels,
        board=board_of(game.map_id),
        rules=rules_of(game),
        title=game.title,
        # With seats to fill it is by invitation, so that no stranger takes one.
        is_public=game.is_public and len(levels) == game.seats - 1,
        turn_time=game.turn_time,
        allows_absence=game.allows_absence,
        stand_ins=game.stand_ins,
    )
