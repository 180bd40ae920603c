"""Lets visitors play without an account, and keep their games when they get one."""

import secrets
from collections.abc import Callable
from datetime import timedelta
from functools import wraps
from typing import Any, cast

from django.conf import settings
from django.contrib import auth
from django.contrib.auth.models import AnonymousUser
from django.contrib.auth.views import redirect_to_login
from django.core.cache import cache
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import Q, QuerySet
from django.dispatch import Signal
from django.http import HttpRequest, HttpResponseBase
from django.urls import reverse

from accounts.locks import lock_accounts
from accounts.models import AddressClaim, User
from accounts.rate_limits import Limit, hashed, visitor_key
from languages.messages import Message, t

View = Callable[..., HttpResponseBase]

# Wide enough for a club in one room.
NEW_GUESTS = Limit(
    "guests",
    60,
    timedelta(hours=1),
    Message("Too many guests have come from your network just now."),
)
_SEAT_KEPT_NOTE = timedelta(days=30)

# Sent with `guest` and `user`. The games app answers it, since this one can't import that.
guest_merged = Signal()
# Sent with `user`, a guest until now, whose address made a new account.
became_member = Signal()


def guests_are_welcome() -> bool:
    return bool(settings.SIGN_UP == "open")


def may_play(request: HttpRequest) -> bool:
    return guests_are_welcome() or request.user.is_authenticated


def user_or_new_guest(request: HttpRequest) -> User:
    """Returns whoever is signed in, or signs in a new guest. May raise RateLimited."""
    if isinstance(request.user, User):
        return request.user
    if not guests_are_welcome():
        raise PermissionDenied(t("This site is for its members. Sign in to play."))
    NEW_GUESTS.spend(visitor := visitor_key(request))
    guest = new_guest(visitor)
    auth.login(request, guest, backend=settings.AUTHENTICATION_BACKENDS[0])
    return guest


def new_guest(visitor: str) -> User:
    """Creates a guest. The caller counts it against NEW_GUESTS."""
    return User.objects.create_user(_no_name(), is_guest=True, network=hashed(visitor))


def counted_together(user: User) -> QuerySet[User]:
    """Finds those who share the user's quotas: a member alone, or a network's guests."""
    return User.objects.filter(Q(network=user.network) if user.network else Q(pk=user.pk))


def _no_name() -> str:
    return f"guest-{secrets.token_hex(8)}"


def unname(guest: User) -> None:
    """Frees the name that they chose, and forgets the address that they gave."""
    AddressClaim.objects.filter(guest=guest).delete()
    if guest.is_named:
        guest.username, guest.is_named = _no_name(), False
        guest.save(update_fields=["username", "is_named"])


def signed_in_user(request: HttpRequest) -> User:
    """Returns `request.user`, typed, in a view behind `login_required` or `account_required`."""
    return cast(User, request.user)


def account_required(view: View) -> View:
    """Works like `login_required`, and sends a guest to sign up or confirm first."""

    @wraps(view)
    def guarded(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        if not isinstance(request.user, User):
            return redirect_to_login(request.get_full_path())
        if request.user.is_guest:
            first = "confirm_seat" if request.user.is_named else "account_signup"
            return redirect_to_login(request.get_full_path(), reverse(first))
        return view(request, *args, **kwargs)

    return guarded


def guest_as_visitor(view: View) -> View:
    """Hides a guest from allauth, which turns away from sign-up anyone who is signed in."""

    @wraps(view)
    def disguised(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        if isinstance(request.user, User) and request.user.is_guest:
            request.user = AnonymousUser()
        return view(request, *args, **kwargs)

    return disguised


def guest_of(request: HttpRequest) -> User | None:
    """Returns the guest whose session this is, even behind `guest_as_visitor`."""
    user = auth.get_user(request)
    return user if isinstance(user, User) and user.is_guest else None


@transaction.atomic
def merge_guest(user: User, guest: User | None) -> None:
    """Gives `user` the games of `guest`, and of any guest who signed up as them elsewhere."""
    theirs = Q(signed_up_as=user) | Q(pk=guest.pk if guest else None)
    formers = User.objects.filter(theirs, is_guest=True, is_active=True)
    if found := list(formers):
        lock_accounts(user, *found)
    for former in formers.filter(pk__in=[each.pk for each in found]):
        retire(former, successor=user)


def retire(guest: User, successor: User) -> None:
    guest_merged.send(User, guest=guest, user=successor)
    unname(guest)
    User.objects.filter(pk=guest.pk).update(is_active=False, signed_up_as=None, network="")


def note_seat_kept(guest: User) -> None:
    """Notes that the guest plays on as a companion, so that their own browser can say so."""
    cache.set(f"seat-kept:{guest.pk}", True, _SEAT_KEPT_NOTE.total_seconds())


def seat_was_kept(request: HttpRequest) -> bool:
    """Says whether this was such a guest's browser. A retired guest's session still names them."""
    return bool(cache.get(f"seat-kept:{request.session.get(auth.SESSION_KEY)}"))
