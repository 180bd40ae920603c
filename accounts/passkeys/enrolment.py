"""Makes and spends the link that gives a member of staff their second factor."""

import secrets
from base64 import b32encode
from datetime import timedelta
from typing import Any

from django.core import signing
from django.db import transaction
from django.utils.crypto import salted_hmac

from accounts.links import site_link
from accounts.models import User
from accounts.passkeys.stored import IS_SECOND_FACTOR, SECOND_FACTOR, authenticators_of
from accounts.rate_limits import hashed

_LINK_HOURS = 24
_SALT = "second-factor-link"


@transaction.atomic
def start_again(user: User) -> str:
    """Removes the user's second factor and any older link. Returns what to tell the operator."""
    key = signing.TimestampSigner(salt=_SALT).sign(secrets.token_urlsafe(12))
    User.objects.filter(pk=user.pk).update(second_factor_link=hashed(key))
    removed, _ = authenticators_of(user).filter(IS_SECOND_FACTOR).delete()
    lines = [f"The second factor of {user.username} is removed."] if removed else []
    lines.append(
        f"To set up a second factor, open this link and sign in as {user.username}. "
        f"It works once, for {_LINK_HOURS} hours. Don't send it by mail."
    )
    return "\n".join([*lines, site_link("second_factor_link", key)])


def owner_of(key: str) -> User | None:
    """Returns whose link this is, if it still works."""
    try:
        signing.TimestampSigner(salt=_SALT).unsign(key, timedelta(hours=_LINK_HOURS))
    except signing.BadSignature:
        return None
    return User.objects.filter(is_staff=True, second_factor_link=hashed(key)).first()


def app_secret(key: str) -> str:
    """Returns the secret for an authenticator app. It stays the same if the page is reloaded."""
    return b32encode(salted_hmac(_SALT, key, algorithm="sha256").digest()[:20]).decode()


def finish(authenticator: Any) -> None:
    """Spends the link, and makes a new row the second factor. Call it under the user's lock."""
    User.objects.filter(pk=authenticator.user_id).update(second_factor_link="")
    authenticator.data[SECOND_FACTOR] = True
    authenticator.save(update_fields=["data"])
