"""Notices that a browser's session was ended from elsewhere, so that its pages can say so."""

from django.contrib import auth
from django.contrib.auth.middleware import AuthenticationMiddleware
from django.contrib.auth.models import AnonymousUser
from django.http import HttpRequest
from django.utils.functional import SimpleLazyObject

from accounts.models import User

_WAS_SIGNED_OUT = "was_signed_out"  # in the session, where templates read it


class SignedOutMiddleware(AuthenticationMiddleware):
    """Notes that a session was ended from elsewhere, so that its pages can say so."""

    def process_request(self, request: HttpRequest) -> None:
        super().process_request(request)
        request.user = SimpleLazyObject(lambda: _user_of(request))  # type: ignore[assignment]


def _user_of(request: HttpRequest) -> User | AnonymousUser:
    # Asked first, since Django empties a session that has ended.
    was_signed_in = auth.SESSION_KEY in request.session
    user = auth.get_user(request)
    if user.is_authenticated:
        request.session.pop(_WAS_SIGNED_OUT, None)
    elif was_signed_in:
        request.session.setdefault(_WAS_SIGNED_OUT, True)
    return user
