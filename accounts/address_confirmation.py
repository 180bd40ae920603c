"""Gives a guest an account once their address is confirmed."""

from allauth.account.models import EmailAddress
from django.db.models import QuerySet

from accounts import guests, sign_up
from accounts.credentials import end_credentials
from accounts.erasure import blank_account
from accounts.mail.refusals import note_sign_of_life
from accounts.models import AddressClaim, User


def accounts_with(address: str) -> QuerySet[User]:
    """Finds every account that confirming the address may change."""
    owners = EmailAddress.objects.filter(email=address, verified=True).values("user")
    return User.objects.filter(pk__in=owners).union(User.objects.filter(email=address))


def account_at(address: str) -> User | None:
    """Returns the address's account. An unconfirmed sign-up, maybe a stranger's, doesn't count."""
    if confirmed := EmailAddress.objects.filter(email=address, verified=True).first():
        owner: User = confirmed.user
        return owner
    # Never `iexact`: to PostgreSQL a dotless i would be an i, though its domain is someone else's.
    others = User.objects.filter(email=address, is_guest=False)
    return others.exclude(pk__in=sign_up.never_confirmed()).order_by("pk").first()


def confirm(claim: AddressClaim) -> User:
    """Confirms a claim that the caller has locked. Returns the account, which may be suspended.

    Whoever typed the address need not be who confirms it, so the guest's sessions end.
    """
    guest, address = claim.guest, claim.address
    claim.delete()
    if owner := account_at(address):
        guests.retire(guest, successor=owner)
        if not EmailAddress.objects.filter(user=owner, email=address, verified=True).exists():
            _give_address(owner, address)
        note_sign_of_life(owner)
        return owner
    return make_member(guest, address)


def make_member(guest: User, address: str) -> User:
    """Turns a guest into a member, at a confirmed address that has no account."""
    for unconfirmed in sign_up.never_confirmed().filter(email=address):
        blank_account(unconfirmed)
    end_credentials(guest)
    guest.is_guest, guest.is_named, guest.signed_up_as, guest.email = False, False, None, address
    guest.network = ""
    guest.save(update_fields=["is_guest", "is_named", "signed_up_as", "email", "network"])
    _give_address(guest, address)
    guests.became_member.send(User, user=guest)
    return guest


def _give_address(user: User, address: str) -> None:
    EmailAddress.objects.filter(email=address, verified=False).delete()
    EmailAddress.objects.filter(user=user).update(primary=False)
    EmailAddress.objects.create(user=user, email=address, verified=True, primary=True)
