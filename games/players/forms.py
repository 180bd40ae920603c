"""The forms for a vacation, a report, an API token, a mailed code and deleting an account."""

from typing import Any

from allauth.account.adapter import get_adapter
from django import forms
from django.utils.translation import gettext_lazy

from accounts import address_claims
from accounts.models import AddressClaim, User
from accounts.rate_limits import RateLimited
from games.models.limits import DAYS_A_YEAR
from games.models.moderation import MAX_REASON_LENGTH
from games.models.tokens import MAX_TOKEN_NAME_LENGTH
from languages.messages import t


class VacationForm(forms.Form):
    first_day = forms.DateField(
        label=gettext_lazy("First day"), widget=forms.DateInput({"type": "date"}, format="%Y-%m-%d")
    )
    days = forms.IntegerField(label=gettext_lazy("Days"), min_value=1, max_value=DAYS_A_YEAR)


class ReportForm(forms.Form):
    reason = forms.CharField(
        label=gettext_lazy("What happened?"),
        max_length=MAX_REASON_LENGTH,
        widget=forms.Textarea({"rows": 4}),
    )


class DeleteAccountForm(forms.Form):
    """Asks for the password, or for the name where the account has none."""

    proof = forms.CharField(label=gettext_lazy("Your name"), strip=False)

    def __init__(self, user: User, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._user = user
        if user.has_usable_password():
            self.fields["proof"].label = t("Your password")
            self.fields["proof"].widget = forms.PasswordInput({"autocomplete": "current-password"})

    def clean_proof(self) -> str:
        proof: str = self.cleaned_data["proof"]
        if not self._user.has_usable_password():
            if proof != self._user.username:
                raise forms.ValidationError(t("That isn't your name."))
        elif not get_adapter().reauthenticate(self._user, proof):
            raise forms.ValidationError(t("That isn't your password."))
        return proof


class TokenForm(forms.Form):
    name = forms.CharField(
        label=gettext_lazy("What is it for?"),
        max_length=MAX_TOKEN_NAME_LENGTH,
        widget=forms.TextInput({"placeholder": gettext_lazy("My bot"), "autocomplete": "off"}),
    )


class CodeForm(forms.Form):
    code = forms.CharField(
        label=gettext_lazy("Code from the email"),
        max_length=40,
        widget=forms.TextInput({"autocomplete": "one-time-code", "autocapitalize": "characters"}),
    )

    def fits(self, claim: AddressClaim) -> bool:
        try:
            if self.is_valid() and not address_claims.code_fits(claim, self.cleaned_data["code"]):
                self.add_error(
                    "code", t("That isn't the code. Check the newest email and try again.")
                )
        except RateLimited as error:
            self.add_error("code", str(error))
        return self.is_valid()
