"""Invites mail addresses, and keeps those that want no invitations, as hashes and for good.

The sender sees the same, and meets the same limits, whether the address has an account, has blocked
them or has stopped invitations. So nothing here refuses for a reason of the recipient's.
"""

from datetime import timedelta
from hashlib import sha256

from django.conf import settings
from django.core import signing

from accounts.links import site_link
from accounts.models import User
from accounts.rate_limits import Limit
from games.engine.errors import Refusal
from games.models import Invitation, InvitationMail, StoppedAddress
from games.store.refusals import spend_or_refuse
from languages.messages import Message

ADDRESSES = Limit(
    "invited-addresses",
    12,
    timedelta(days=1),
    Message(
        "You have invited a lot of people by email today. "
        "You can still send the game's link yourself."
    ),
)
# Many accounts together must not cost the site its good name with mail servers.
_FROM_THE_SITE = Limit("invited-addresses-site", 500, timedelta(days=1))
# Past these the seat is held all the same, but no mail goes.
_MAILS_FROM_ONE = Limit("stranger-pair", 3, timedelta(days=7))
_MAILS_FROM_ALL = Limit("stranger-mails", 6, timedelta(days=7))

_SALT = "stop-invitations"


def spend_limits(sender: User) -> None:
    spend_or_refuse(ADDRESSES, sender)
    if not _FROM_THE_SITE.allows("all"):
        raise Refusal(
            "rate_limited",
            "The site has sent all its invitations for today. Send the game's link yourself.",
        )


def owner_of(address: str) -> User | None:
    """Finds the member who has confirmed this address."""
    return User.objects.filter(
        emailaddress__email=address, emailaddress__verified=True, is_guest=False
    ).first()


def write_to_stranger(invitation: Invitation) -> None:
    mailbox = fingerprint(invitation.address)
    if (
        settings.SIGN_UP != "closed"  # they could never take the seat
        and _MAILS_FROM_ONE.allows((invitation.inviter_id, mailbox))
        and _MAILS_FROM_ALL.allows(mailbox)
    ):
        InvitationMail.objects.create(invitation=invitation)


def stop(mailbox: str) -> None:
    StoppedAddress.objects.get_or_create(pk=mailbox)


def resume(mailbox: str) -> None:
    StoppedAddress.objects.filter(pk=mailbox).delete()


def fingerprint(address: str) -> str:
    """Hashes an address, alike for every spelling of its mailbox.

    The hash has no key, so that a stop outlives the site's secret key.
    """
    local, _, domain = address.lower().rpartition("@")
    local, domain = local.partition("+")[0], domain.encode("idna").decode()
    if domain in ("gmail.com", "googlemail.com"):  # which ignore dots
        local, domain = local.replace(".", ""), "gmail.com"
    return sha256(f"{local}@{domain}".encode()).hexdigest()


def is_stopped(address: str) -> bool:
    return StoppedAddress.objects.filter(pk=fingerprint(address)).exists()


def stop_link(address: str) -> str:
    return site_link("stop_invitations", signing.Signer(salt=_SALT).sign(fingerprint(address)))


def read_token(token: str) -> str | None:
    """Gives the fingerprint in a `stop_link`, or None if its signature is wrong."""
    try:
        return signing.Signer(salt=_SALT).unsign(token)
    except signing.BadSignature:
        return None
