"""Invites people by name or by address, to a new game or a rematch."""

from contextlib import suppress
from dataclasses import replace
from datetime import timedelta

from django.utils import timezone

from accounts.models import MailTopic, User
from accounts.names import user_known_as
from accounts.rate_limits import Limit
from accounts.text_direction import plain
from games.bots import LEVELS
from games.engine.errors import Refusal
from games.engine.rules import PACES
from games.lobby import address_invitations, seating
from games.lobby.game_settings import setup_of
from games.lobby.recipients import is_address, read_recipients
from games.models import Game, Invitation, Outcome, Player, Status, extensions
from games.models.extensions import rematched
from games.models.game import new_link_key
from games.models.setup import GameGroup, Setup
from games.play.notify import notify
from games.play.seat_notices import tell, tell_host_of_free_seat
from games.store.access import (
    bars_rematch,
    blocked_between,
    blocked_either_way_ids,
    is_in_audience,
    is_kept_out,
)
from games.store.held_seats import meant_for
from games.store.locking import locked, seated
from games.store.refusals import clean_text, spend_or_refuse
from games.store.seat_notices import SeatNotice, SeatNoticeKind
from games.store.seats import keepers
from games.store.table import Table
from languages.messages import Message, t

_DAY = timedelta(days=1)
HELD_FOR = 2 * _DAY
_NOTHING_TO_DO = ("seated_already", "invited_already")
INVITATIONS_LIMIT = Limit(
    "invitations", 30, _DAY, Message("You have sent a lot of invitations today.")
)
# Past these the invitation still shows in "My games", but brings no mail.
_MAILS_FOR_ONE_TABLE = Limit("invitation-table", 3, _DAY)  # all that holds in a club
_MAILS_FROM_ONE = Limit("invitation-pair", 3, _DAY)
_MAILS_FROM_ALL = Limit("invitation-mails", 10, _DAY)


def invite(game_id: str, user: User, name: str) -> Table:
    """Invites one person. `name` is a player's name or an email address."""
    name = clean_text(name, Message("A name"), 254)
    with locked(game_id) as table:
        _check_may_invite(table, user)
        _invite_typed(table, user, name)
    return table


def invite_all(game_id: str, user: User, typed: str) -> tuple[list[Invitation], list[str]]:
    """Invites everyone in a typed list, or nobody.

    Gives the new invitations, and why anyone needed none.
    """
    made: list[Invitation] = []
    skipped: list[Refusal] = []
    faults: list[Refusal] = []
    with locked(game_id) as table:
        _check_may_invite(table, user)
        for recipient in read_recipients(typed):
            try:
                made.append(
                    _invite_typed(table, user, clean_text(recipient, Message("A name"), 254))
                )
            except Refusal as refusal:
                (skipped if refusal.code in _NOTHING_TO_DO else faults).append(refusal)
        if reasons := faults or ([] if made else skipped):
            said = [*dict.fromkeys(each.message for each in reasons)]
            if made:
                said.append(t("Nobody was invited."))
            raise Refusal(reasons[0].code, " ".join(said))
        if not made:
            raise Refusal("nobody_named", "Give a player's name or an email address.")
    return made, [each.message for each in skipped]


def withdraw(game_id: str, user: User, invitation_id: int) -> Table:
    """Withdraws an invitation. It is safe to repeat."""
    with locked(game_id) as table:
        seating.check_seated_or_host(table, user)
        seating.check_open(table)
        if invitation := table.game.invitations.filter(pk=invitation_id).first():
            if user.pk not in (invitation.inviter_id, table.game.creator_id):
                raise Refusal(
                    "not_creator", "Only its sender or the host can take back an invitation."
                )
            invitation.delete()
            table.touch()
    return table


def decline(game_id: str, user: User | None, key: str = "") -> None:
    """Declines the user's invitations to a game. The `key` of a mailed link needs no user."""
    with locked(game_id) as table:
        if not (theirs := list(meant_for(table.game, user.pk if user else None, key))):
            raise Refusal("not_invited", "You have no invitation to this game.")
        for invitation in (each for each in theirs if not each.declined):
            if inviter := table.player_of(invitation.inviter_id):
                by_name = SeatNotice(SeatNoticeKind.INVITATION_DECLINED, invitation.invitee_id)
                nameless = SeatNotice(SeatNoticeKind.ADDRESS_DECLINED)
                tell(table, [inviter], nameless if invitation.address else by_name)
            tell_host_of_free_seat(table)
            invitation.declined = True
            invitation.save(update_fields=["declined"])
        table.touch()


def rematch(game_id: str, user: User, change: str = "") -> Table:
    """Seats the user in the rematch. The first to ask makes it and invites the others.

    Against bots alone, `change` may raise the "level" or the "pace".
    """
    with locked(game_id) as old:
        asker = seated(old, user)
        if not (old.game.is_over and old.has_started):
            raise Refusal("not_over", "A rematch has to wait until this game is over.")
        if (waiting := old.game.rematch) and not waiting.is_over:
            in_it = waiting.players.filter(user=user).exists()
            if in_it or waiting.status == Status.OPEN:
                return seating.join(waiting.pk, user, waiting.invite_key)
        if bars_rematch(old.players, user.pk, blocked_either_way_ids(user.pk)):
            raise Refusal("blocked", "There can't be a rematch of this game.")
        if user.is_guest and len(keepers(old.players)) > 1:
            raise Refusal(
                "unconfirmed", "Confirm your email address to ask the others for a rematch."
            )
        setup = _same_setup(old, user)
        if change == "level":
            setup = replace(setup, bots=next_levels(old, asker) or setup.bots)
        elif change == "pace" and (rolls := faster_rolls(old, asker)):
            setup = replace(setup, rules=setup.rules.at_pace(rolls))
        old.game.rematch = seating.create_game(user, setup, _home_of_rematch(old)).game
        rematched.send(Game, old=old, rematch=old.game.rematch)
        with locked(old.game.rematch.pk) as table:
            for other in dict.fromkeys(each.user.keeper for each in old.players if each.user):
                if other.is_active and other != user:
                    with suppress(Refusal):
                        invite_user(table, user, other)
    return table


def _check_may_invite(table: Table, user: User) -> None:
    seating.check_seated_or_host(table, user)
    seating.check_open(table)
    if user.is_guest:
        raise Refusal(
            "unconfirmed", "Confirm your email address first. Until then, send them the link."
        )


def _invite_typed(table: Table, inviter: User, typed: str) -> Invitation:
    if "@" in typed:
        return _invite_address(table, inviter, typed.lower())
    invitee = user_known_as(typed)
    if invitee is None or invitee.is_guest or not invitee.is_active:
        raise Refusal(
            "no_such_player",
            "Nobody here is called “{name}”. Check the spelling, or give their email address.",
            name=typed,
        )
    return invite_user(table, inviter, invitee)


def invite_user(table: Table, inviter: User, invitee: User) -> Invitation:
    name = invitee.display_name
    if table.player_of(invitee.pk):
        raise Refusal("seated_already", "{name} is in this game already.", name=name)
    if (audience := table.game.audience) and not is_in_audience(invitee.pk, audience):
        raise Refusal(
            "members_only", "This game is for club members only, and {name} isn't one.", name=name
        )
    if inviter.pk == table.game.creator_id:  # who thereby lets them back in
        table.game.lost_seats.filter(user=invitee).delete()
    if is_kept_out(table, invitee.pk) or blocked_between(inviter, invitee):
        raise Refusal("blocked", "You can't invite {name}.", name=name)
    earlier = table.game.invitations.filter(invitee=invitee, address="").first()
    invitation = _issue(table, Invitation(inviter=inviter, invitee=invitee), earlier)
    _tell_member(invitation, invitee)
    return invitation


def _invite_address(table: Table, inviter: User, address: str) -> Invitation:
    if table.game.audience:
        raise Refusal("members_only", "This game is for club members only. Invite them by name.")
    if not is_address(address):
        raise Refusal("bad_address", "“{address}” isn't a whole email address.", address=address)
    if address == inviter.email.lower():
        raise Refusal("seated_already", "{address} is your own email address.", address=address)
    earlier = table.game.invitations.filter(address=address).first()
    key = earlier.key if earlier else new_link_key()  # so that the earlier mail still works
    owner = address_invitations.owner_of(address)
    invitation = Invitation(inviter=inviter, invitee=owner, address=address, key=key)
    _issue(table, invitation, earlier)
    address_invitations.spend_limits(inviter)
    if owner:
        _tell_member(invitation, owner)
    else:
        address_invitations.write_to_stranger(invitation)
    return invitation


def _issue(table: Table, invitation: Invitation, earlier: Invitation | None) -> Invitation:
    """Saves an invitation.

    It replaces one that was declined or has run out, and so brings new mail.
    """
    if earlier and earlier.holds_a_seat:
        name = invitation.recipient_for(invitation.inviter_id)
        raise Refusal("invited_already", "{name} has been invited already.", name=name)
    if not table.game.audience:  # whose members chose to hear from each other
        spend_or_refuse(INVITATIONS_LIMIT, invitation.inviter)
    if earlier:
        earlier.delete()
    invitation.game, invitation.held_until = table.game, timezone.now() + HELD_FOR
    invitation.save()
    table.touch()
    return invitation


def _tell_member(invitation: Invitation, invitee: User) -> None:
    game, pair = invitation.game, (invitation.inviter_id, invitee.pk)
    if game.audience:
        is_mailed = _MAILS_FOR_ONE_TABLE.allows((game.pk, invitee.pk))
    else:
        is_mailed = _MAILS_FROM_ONE.allows(pair) and _MAILS_FROM_ALL.allows(invitee.pk)
    if is_mailed:
        notify(game, [invitee], MailTopic.INVITATION, occasion=invitation.pk)


def _home_of_rematch(table: Table) -> GameGroup | None:
    people = {player.user.pk for player in table.players if player.user and player.user.is_active}
    homes = (home_for(table.game.audience, people) for home_for in extensions.rematch_homes)
    return next(filter(None, homes), None) if table.game.audience else None


def _same_setup(table: Table, asker: User) -> Setup:
    """The asker brings their own companions, and the others may bring theirs."""
    setup = setup_of(table)
    own = tuple(plain(each.name) for each in table.kept_by(asker.pk) if each.is_companion)
    setup = replace(
        setup,
        companions=own,
        allows_companions=setup.allows_companions or len(own) < len(setup.companions),
        has_clock=setup.has_clock or len(keepers(table.players)) > 1,
    )
    if table.game.group:  # The title may be its place in a schedule.
        setup = replace(setup, title="")
    # With seats to fill it is by invitation, so that no stranger takes one.
    return replace(setup, is_public=setup.is_public and len(setup.bots) == setup.seats - 1)


def next_levels(table: Table, player: Player | None) -> tuple[str, ...]:
    """Gives the bots for a harder rematch, each a level up, to a player who beat only bots.

    There are none if all were of the highest level.
    """
    if player is None or player.outcome != Outcome.WON:
        return ()
    beaten = _only_bots(table, player)
    raised = tuple(LEVELS[min(LEVELS.index(level) + 1, len(LEVELS) - 1)] for level in beaten)
    return raised if raised != beaten else ()


def faster_rolls(table: Table, player: Player) -> int | None:
    """Gives the rolls of the next pace up, if there is one, to a player who met only bots."""
    rolls = table.game.rolls + 1
    return rolls if rolls in PACES and _only_bots(table, player) else None


def _only_bots(table: Table, player: Player) -> tuple[str, ...]:
    """The levels of the player's opponents, or none if one is a person."""
    levels = tuple(each.bot for each in table.players if each is not player)
    return levels if all(levels) else ()
