"""Builds the mail that invites an address with no account.

Of all that its sender typed it holds only their name: no title, and no name of an uploaded map.
"""

import unicodedata

from accounts.links import site_link
from accounts.mail.compose import Mail, compose, message_id
from accounts.models import SendStatus
from accounts.text_direction import isolated, plain
from games.lobby.address_invitations import is_stopped, stop_link
from games.models import InvitationMail, Status
from games.notices.email.compose import lessons_link
from games.store.held_seats import promised_until
from languages.messages import t
from languages.speaking import speaking


def prepare_invitation(row: InvitationMail) -> Mail | SendStatus:
    invitation = row.invitation
    game, address = invitation.game, invitation.address
    if is_stopped(address):
        return SendStatus.UNWANTED
    if invitation.declined or game.status != Status.OPEN or not invitation.inviter.is_active:
        return SendStatus.STALE
    name, stop = isolated(_unlinkable(plain(invitation.inviter.display_name))), stop_link(address)
    context = {
        "name": name,
        "seats": game.seats,
        "turn_time": game.turn_time,
        "held_until": promised_until(invitation),
        "link": site_link("mailed_invitation", game.pk, invitation.key),
        "lessons_link": lessons_link("mailed_invitation", game.pk, invitation.key),
        "stop_link": stop,
    }
    headers = {
        "Message-ID": message_id(f"invitation.{row.pk}"),
        "List-Unsubscribe": f"<{stop}>",
        "List-Unsubscribe-Post": "List-Unsubscribe=One-Click",
    }
    with speaking(invitation.inviter.language):
        subject = t("{name} invites you to a game of Domination", name=name)
        return compose(address, subject, "invitation", context, headers)


def _unlinkable(name: str) -> str:
    """Replaces dots and the like with spaces, so that no mail program links the name."""
    return "".join(
        each if each in "-_" or unicodedata.category(each)[0] in "LMN" else " " for each in name
    )
