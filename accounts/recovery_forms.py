"""Has the forms that ask for a sign-in code or a password reset by mail."""

from datetime import timedelta
from typing import Any

from allauth.account import forms as allauth
from allauth.account.models import EmailAddress
from django.core.exceptions import ValidationError
from django.http import HttpRequest

from accounts.models import User
from accounts.rate_limits import Limit, RateLimited, hashed
from languages.messages import Message

# These pages read the same whoever has the address, so they say nothing of the mail itself.
PAGES = ("account_request_login_code", "account_confirm_login_code", "account_reset_password")
_ASKED = Limit(
    "recovery", 10, timedelta(hours=1), Message("That email address has been typed here too often.")
)


def count_request(kind: str, address: str) -> None:
    """Counts a request for any address, by kind, so that a flood leaves the other way in."""
    try:
        _ASKED.spend((kind, address.lower()))
    except RateLimited as error:
        raise ValidationError(str(error)) from None


def note_code(address: str, code: str) -> None:
    """Records the newest code, since an older one lives on in the session that asked for it."""
    owners = [user.pk for user in _owners_of(address)]
    User.objects.filter(pk__in=owners).update(newest_code=hashed(code))


def is_newest_code(user: User, code: str) -> bool:
    return user.newest_code in ("", hashed(code))


class SignInCodeForm(allauth.RequestLoginCodeForm):  # type: ignore[misc]
    _user: User | None

    def clean_email(self) -> str:
        address: str = super().clean_email()
        count_request("code", address)
        self._user = next(iter(_owners_of(address)), None)
        return address


class _ResetTokens(allauth.EmailAwarePasswordResetTokenGenerator):  # type: ignore[misc]
    def _make_hash_value(self, user: User, timestamp: int) -> str:
        return f"{super()._make_hash_value(user, timestamp)}{user.epoch_suffix}"


class ResetLinkForm(allauth.UserTokenForm):  # type: ignore[misc]
    token_generator = _ResetTokens()


class ResetForm(allauth.ResetPasswordForm):  # type: ignore[misc]
    def clean_email(self) -> str:
        address: str = super().clean_email()
        count_request("reset", address)
        return address

    def save(self, request: HttpRequest, **kwargs: Any) -> Any:
        address = self.cleaned_data["email"].lower()
        self.users = _owners_of(address)
        rows = EmailAddress.objects.filter(email=address, user__in=self.users)
        if (row := rows.order_by("-verified").first()) and not row.verified:
            row.send_confirmation(request)  # Its link signs in, and a reset can follow.
            return address
        return super().save(request, token_generator=ResetLinkForm.token_generator)


def _owners_of(address: str) -> list[User]:
    """Finds the address's accounts, leaving out any that is only changing to it."""
    rows = EmailAddress.objects.filter(email=address.lower(), user__is_active=True)
    if confirmed := rows.filter(verified=True).first():
        return [confirmed.user]
    return list(User.objects.filter(email=address.lower(), is_active=True))
