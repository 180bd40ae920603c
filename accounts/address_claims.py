"""Mails a guest's unconfirmed address, and checks the link or code that comes back.

Nothing that the guest can see depends on whether the address has an account. Only whoever reads
the mail learns that.
"""

from datetime import timedelta

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.crypto import constant_time_compare, salted_hmac

from accounts.links import site_link
from accounts.mail.account_mail import queue_account_mail
from accounts.models import AddressClaim, User
from accounts.models.address_claim import new_nonce
from accounts.rate_limits import Limit
from languages.messages import Message

KEPT_FOR = timedelta(days=30)
TO_ONE_ADDRESS = Limit(
    "seat-mails", 5, timedelta(days=1), Message("We have sent too many emails to that address.")
)
FOR_ONE_GUEST = Limit(
    "guest-mails",
    5,
    timedelta(days=1),
    Message("You have asked for too many emails."),
    a_network=100,
)
# Counted apart: a guest could otherwise tell from their own allowance who has no account.
_SOUGHT = Limit("seats-sought", 5, timedelta(days=1), a_network=50)
CODE_TRIES = Limit("seat-codes", 5, timedelta(minutes=15), a_network=100)
_LETTERS = "BCDFGHJKLMNPQRSTVWXZ"
_CODE_LENGTH = 8


def key_of(claim: AddressClaim) -> str:
    return f"{claim.pk}-{_secret(claim, 'link').hex()[:40]}"


def code_of(claim: AddressClaim) -> str:
    code = "".join(_LETTERS[byte % len(_LETTERS)] for byte in _secret(claim, "code"))
    return f"{code[:4]}-{code[4:_CODE_LENGTH]}"


def by_key(key: str) -> AddressClaim | None:
    number = key.partition("-")[0]
    if not (key.isascii() and number.isdecimal() and len(number) < 19):
        return None
    claim = standing().filter(pk=number).first()
    return claim if claim and constant_time_compare(key, key_of(claim)) else None


def code_fits(claim: AddressClaim, typed: str) -> bool:
    """Says whether the typed code is right. May raise RateLimited."""
    CODE_TRIES.spend(claim.guest)
    letters = "".join(filter(str.isalnum, typed)).upper()
    return constant_time_compare(letters, code_of(claim).replace("-", ""))


def standing() -> QuerySet[AddressClaim]:
    return AddressClaim.objects.filter(guest__is_guest=True, guest__is_active=True)


@transaction.atomic
def make(guest: User, address: str) -> None:
    """Mails the address. An earlier claim to another one ends. Past a limit, raises RateLimited."""
    FOR_ONE_GUEST.spend(guest)
    TO_ONE_ADDRESS.spend(address)
    AddressClaim.objects.filter(guest=guest).exclude(address=address).delete()
    claim, _ = AddressClaim.objects.update_or_create(
        guest=guest, defaults={"address": address, "made_at": timezone.now()}
    )
    _mail(claim, "seat")


@transaction.atomic
def repeat_once(guest: User) -> None:
    claims = standing().filter(guest=guest)
    if claims.filter(repeated=False).update(repeated=True):
        _mail(claims.get(), "seat_turn")


def answer_search(address: str) -> None:
    """Mails a guest's link to someone who tries to sign in with its unconfirmed address."""
    claim = standing().filter(address=address.lower()).order_by("made_at").last()
    if claim and _SOUGHT.allows(claim.guest):
        queue_account_mail(
            "seat_sought", claim.address, {"link": _link(claim), "user": claim.guest}
        )


def outdate(user: User, *addresses: str) -> None:
    """Ends the claims' links and codes. The claims stay, or their going would reveal a user."""
    theirs = Q(guest=user) | Q(address__in=[each.lower() for each in addresses])
    AddressClaim.objects.filter(theirs).update(nonce=new_nonce())


def _mail(claim: AddressClaim, kind: str) -> None:
    queue_account_mail(kind, claim.address, {"link": _link(claim), "code": code_of(claim)})


def _link(claim: AddressClaim) -> str:
    return site_link("confirm_seat_by_link", key_of(claim))


def _secret(claim: AddressClaim, use: str) -> bytes:
    value = f"{claim.pk}:{claim.nonce}:{claim.address}"
    return salted_hmac(f"address-claim-{use}", value, algorithm="sha256").digest()
