"""Has the forms that make or check a passkey, or take a code from an authenticator app."""

import struct
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from typing import Any

from allauth.mfa.totp.internal.auth import TOTP, validate_totp_code
from allauth.mfa.webauthn import forms as allauth
from allauth.mfa.webauthn.internal import auth as webauthn
from cryptography.fernet import InvalidToken
from django import forms
from django.core.exceptions import ValidationError
from django.http import QueryDict
from django.utils.translation import gettext_lazy

from accounts.models import User
from accounts.passkeys.stored import SECOND_FACTOR
from accounts.rate_limits import Limit, RateLimited
from languages.messages import t

MAX_PASSKEYS = 10
# A code has only six digits.
_CODES = Limit("app-codes", 20, timedelta(days=1))
_UNREADABLE = gettext_lazy("We couldn't read what your browser sent. Try again.")
_WRONG_CODE = gettext_lazy("That isn't the code. Wait for the app's next one, and try again.")


@contextmanager
def _refusing_nonsense() -> Iterator[None]:
    """Turns the many errors that fido2 raises for a malformed answer into one refusal."""
    try:
        yield
    except (AttributeError, LookupError, RecursionError, TypeError, ValueError, struct.error):
        raise ValidationError(_UNREADABLE) from None


class _CredentialField(forms.JSONField):
    """Holds the browser's answer, which passkeys.js fills in."""

    default_error_messages = {
        "required": gettext_lazy("Passkeys need JavaScript, which is off in this browser."),
        "invalid": _UNREADABLE,
    }

    def to_python(self, value: Any) -> Any:
        with _refusing_nonsense():
            return super().to_python(value)


class NewPasskeyForm(forms.Form):
    name = forms.CharField(
        label=gettext_lazy("Name of the new passkey"),
        max_length=40,
        required=False,
        help_text=gettext_lazy("This is optional. It helps you tell them apart."),
    )
    credential = _CredentialField()

    def __init__(self, data: QueryDict | None, user: User) -> None:
        super().__init__(data)
        self._user = user

    def clean_credential(self) -> dict[str, Any]:
        sent = self.cleaned_data["credential"]
        known = [each.credential_id for each in webauthn.get_credentials(self._user)]
        with _refusing_nonsense():
            try:
                made = webauthn.complete_registration(sent).credential_data
            except ValidationError:
                raise ValidationError(t("That passkey couldn't be added. Try again.")) from None
            # Written out afresh, so that nothing else that was sent is stored.
            response = dict(webauthn.parse_registration_response(sent))
        if made.credential_id in known:  # It could be mistaken for the second factor.
            raise ValidationError(t("You have that passkey already."))
        return {name: response[name] for name in ("id", "rawId", "response")}

    def save(self) -> Any:
        name, credential = self.cleaned_data["name"], self.cleaned_data["credential"]
        return webauthn.WebAuthn.add(self._user, name, credential).instance


class PasskeySignInForm(allauth.LoginWebAuthnForm):  # type: ignore[misc]
    credential = _CredentialField()

    def clean_credential(self) -> Any:
        with _refusing_nonsense():
            return super().clean_credential()


class SecondFactorPasskeyForm(forms.Form):
    credential = _CredentialField()

    def __init__(self, data: QueryDict | None, factor: Any) -> None:
        super().__init__(data)
        self._user = factor.user

    def clean_credential(self) -> None:
        with _refusing_nonsense():
            used = webauthn.complete_authentication(self._user, self.cleaned_data["credential"])
        if SECOND_FACTOR not in used.data:
            raise ValidationError(t("That passkey isn't your second factor."))


class _CodeForm(forms.Form):
    code = forms.CharField(
        label=gettext_lazy("Code from the app"),
        max_length=20,
        widget=forms.TextInput({"autocomplete": "one-time-code", "inputmode": "numeric"}),
    )

    def _typed(self) -> str:
        code = "".join(self.cleaned_data["code"].split())
        if not (code.isascii() and code.isdecimal()):
            raise ValidationError(_WRONG_CODE)
        return code


class NewAppForm(_CodeForm):
    def __init__(self, data: QueryDict | None, user: User, secret: str) -> None:
        super().__init__(data)
        self._user, self._secret = user, secret

    def clean_code(self) -> str:
        if not validate_totp_code(self._secret, code := self._typed()):
            raise ValidationError(_WRONG_CODE)
        return code

    def save(self) -> Any:
        app = TOTP.activate(self._user, self._secret)
        app.validate_code(self.cleaned_data["code"])  # This uses the code up.
        return app.instance


class SecondFactorCodeForm(_CodeForm):
    def __init__(self, data: QueryDict | None, factor: Any) -> None:
        super().__init__(data)
        self._factor = factor

    def clean_code(self) -> None:
        try:
            _CODES.spend(self._factor.pk)
            fits = self._factor.wrap().validate_code(self._typed())
        except RateLimited as error:
            raise ValidationError(str(error)) from None
        except InvalidToken:
            raise ValidationError(
                t("The site's secret key has changed, so you need a new second factor.")
            ) from None
        if not fits:
            raise ValidationError(_WRONG_CODE)
