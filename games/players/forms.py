"""The forms for a vacation, a report and deleting an account."""

from typing import Any

from allauth.account.adapter import get_adapter
from django import forms

from accounts.models import User
from games.models.limits import DAYS_A_YEAR
from games.models.moderation import MAX_REASON_LENGTH


class VacationForm(forms.Form):
    first_day = forms.DateField(widget=forms.DateInput({"type": "date"}, format="%Y-%m-%d"))
    days = forms.IntegerField(min_value=1, max_value=DAYS_A_YEAR)


class ReportForm(forms.Form):
    reason = forms.CharField(
        label="What happened?", max_length=MAX_REASON_LENGTH, widget=forms.Textarea({"rows": 4})
    )


class DeleteAccountForm(forms.Form):
    """Asks for the password, or for the name where the account has none."""

    proof = forms.CharField(label="Your name", strip=False)

    def __init__(self, user: User, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._user = user
        if user.has_usable_password():
            self.fields["proof"].label = "Your password"
            self.fields["proof"].widget = forms.PasswordInput({"autocomplete": "current-password"})

    def clean_proof(self) -> str:
        proof: str = self.cleaned_data["proof"]
        if not self._user.has_usable_password():
            if proof != self._user.username:
                raise forms.ValidationError("That isn't your name.")
        elif not get_adapter().reauthenticate(self._user, proof):
            raise forms.ValidationError("That isn't your password.")
        return proof
