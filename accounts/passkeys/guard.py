"""Keeps staff's powers from a session that hasn't passed its second factor."""

from typing import Any

from django.conf import settings
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.deprecation import MiddlewareMixin

from accounts.models import User
from accounts.passkeys.stored import SECOND_FACTOR, second_factor_of

# Deleting an account would remove its second factor.
_GUARDED = ("/staff/", "/admin/", "/accounts/delete/")
_PASSED = "second_factor_passed"  # in the session


class SecondFactorMiddleware(MiddlewareMixin):
    """Asks staff for their second factor before every view under these paths."""

    def process_view(self, request: HttpRequest, *_: object) -> HttpResponse | None:
        if request.path_info.startswith(_GUARDED) and owes_second_factor(request):
            return ask_for_second_factor(request)
        return None


def is_second_factor_required() -> bool:
    return bool(settings.SITE_URL.startswith("https:"))


def has_staff_powers(request: HttpRequest) -> bool:
    """Use this, and never `is_staff` alone, to let staff see or do more."""
    return request.user.is_staff and not owes_second_factor(request)


def owes_second_factor(request: HttpRequest) -> bool:
    user = request.user
    if not (isinstance(user, User) and user.is_staff and is_second_factor_required()):
        return False
    factor = second_factor_of(user)
    return factor is None or request.session.get(_PASSED) != _proof(user, factor)


def ask_for_second_factor(request: HttpRequest) -> HttpResponse:
    return redirect_to_login(request.get_full_path(), reverse("second_factor"))


def note_passed(request: HttpRequest, authenticator: Any) -> None:
    """Notes that the signed-in user has just used this. An ordinary passkey counts for nothing."""
    if SECOND_FACTOR in authenticator.data and request.user == authenticator.user:
        request.session.cycle_key()
        request.session[_PASSED] = _proof(authenticator.user, authenticator)


def _proof(user: User, factor: Any) -> list[int]:
    """Holds until the factor is removed, or the password or the address changes."""
    return [factor.pk, user.credentials_epoch]
