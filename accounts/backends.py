"""Checks a name and password at sign-in."""

from typing import Any

from allauth.account.auth_backends import AuthenticationBackend
from allauth.account.stages import EmailVerificationStage
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest

from accounts.names import all_called

_PASSWORDS_TRIED = 4  # Each try is slow by design.


class NameBackend(AuthenticationBackend):  # type: ignore[misc]
    def authenticate(self, request: HttpRequest | None, **credentials: Any) -> Any:
        if user := super().authenticate(request, **credentials):
            return user
        raise PermissionDenied  # Or the next backend would check the password all over again.

    def _authenticate_by_username(self, username: str, password: str) -> Any:
        for user in all_called(username)[:_PASSWORDS_TRIED]:
            if self._check_password(user, password):
                return user
        return None


class AddressStage(EmailVerificationStage):  # type: ignore[misc]
    def handle(self) -> Any:
        user = self.login.user
        if user and user.is_superuser and not user.email:  # There is nothing to confirm.
            return None, True
        return super().handle()
