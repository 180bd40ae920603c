"""Addresses that want no invitations. They are kept as hashes, and for good."""

from hashlib import sha256

from django.core import signing

from accounts.links import site_link
from games.models import StoppedAddress

_SALT = "stop-invitations"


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
