"""Fits allauth's passkeys and authenticator apps to this site."""

from base64 import urlsafe_b64encode
from urllib.parse import urlsplit

from allauth.mfa.adapter import DefaultMFAAdapter
from cryptography.fernet import Fernet
from django.conf import settings
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext_lazy

from accounts.models import User


class PasskeyAdapter(DefaultMFAAdapter):  # type: ignore[misc]
    error_messages = {
        **DefaultMFAAdapter.error_messages,
        "incorrect_code": gettext_lazy(
            "That passkey didn't work. It may have been removed from your account."
        ),
    }

    def is_mfa_enabled(self, user: User, types: object = None) -> bool:
        """Says no, or allauth would demand the passkey at each sign-in, and freeze the address."""
        return False

    def _get_site_name(self) -> str:
        return str(settings.SITE_NAME)

    def _get_user_identifier(self, user: User) -> str:
        return user.username

    def get_public_key_credential_rp_entity(self) -> dict[str, str]:
        entity: dict[str, str] = super().get_public_key_credential_rp_entity()
        site = urlsplit(settings.SITE_URL)
        # A proxy may send a Host header of its own.
        if site.scheme == "https" and site.hostname:
            entity["id"] = site.hostname
        return entity

    def encrypt(self, text: str) -> str:
        return _cipher().encrypt(text.encode()).decode()

    def decrypt(self, encrypted_text: str) -> str:
        return _cipher().decrypt(encrypted_text).decode()


def _cipher() -> Fernet:
    key = salted_hmac("second-factor", "encryption", algorithm="sha256").digest()
    return Fernet(urlsafe_b64encode(key))
