"""Decides who may sign up, by `settings.SIGN_UP`, and which sign-ups can be trusted."""

from datetime import timedelta

from django.conf import settings
from django.core import signing
from django.db.models import QuerySet
from django.http import HttpRequest

from accounts.links import site_link
from accounts.models import User

LINK_LIFE = timedelta(days=14)
_SESSION_KEY = "invited"
_SALT = "sign-up-link"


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
