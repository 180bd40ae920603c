"""Protects an address's owner from confirming a stranger's sign-up with that address."""

from datetime import timedelta
from hashlib import sha256

from django.contrib import messages
from django.core.cache import cache
from django.http import HttpRequest

from accounts.models import User

SIGNED_UP_HERE = "signed_up_as"  # in the session
_CONTESTED_FOR = timedelta(days=30)


def note_replaced(request: HttpRequest, earlier: User) -> None:
    """Marks an address as contested if another browser signed up with it before."""
    if request.session.get(SIGNED_UP_HERE) != earlier.pk:
        cache.set(_contested_key(earlier.email), True, _CONTESTED_FOR.total_seconds())


def drop_doubtful_password(request: HttpRequest, user: User) -> None:
    """Drops the password of a contested sign-up, unless this browser chose it."""
    if user.last_login or request.session.get(SIGNED_UP_HERE) == user.pk:
        return
    if cache.get(_contested_key(user.email)):
        user.set_unusable_password()
        user.save(update_fields=["password"])
        messages.warning(
            request,
            "This address was signed up more than once, so we kept no password. "
            "Sign in with a mailed code, or choose a password in Settings.",
        )


def _contested_key(address: str) -> str:
    return f"contested:{sha256(address.encode()).hexdigest()}"
