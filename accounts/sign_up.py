"""Decides who may sign up, by `settings.SIGN_UP`, and which sign-ups can be trusted."""

from datetime import timedelta
from hashlib import sha256

from django.conf import settings
from django.contrib import messages
from django.core import signing
from django.core.cache import cache
from django.db.models import QuerySet
from django.http import HttpRequest

from accounts.links import site_link
from accounts.models import User
from languages.messages import t

LINK_LIFE = timedelta(days=14)
_SESSION_KEY = "invited"
_SALT = "sign-up-link"
SIGNED_UP_HERE = "signed_up_as"  # in the session
_CONTESTED_FOR = timedelta(days=30)


def is_open_to(request: HttpRequest) -> bool:
    if settings.SIGN_UP == "invitation":
        return bool(request.session.get(_SESSION_KEY))
    return bool(settings.SIGN_UP == "open")


def admit(request: HttpRequest) -> None:
    """Notes that this visitor holds an invitation, which lets them sign up where one is needed."""
    if settings.SIGN_UP == "invitation":
        request.session[_SESSION_KEY] = True


def never_confirmed() -> QuerySet[User]:
    waiting = User.objects.filter(emailaddress__verified=False, last_login=None, is_staff=False)
    return waiting.exclude(emailaddress__verified=True)


def new_link() -> str:
    return site_link("account_invited", signing.dumps("invited", salt=_SALT))


def is_valid_link(token: str) -> bool:
    try:
        signing.loads(token, salt=_SALT, max_age=LINK_LIFE)
    except signing.BadSignature:
        return False
    return True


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
            t(
                "This email address was used to sign up more than once, so we didn't keep a "
                "password. Sign in with a code by email, or choose a password in Settings."
            ),
        )


def _contested_key(address: str) -> str:
    return f"contested:{sha256(address.encode()).hexdigest()}"
