from typing import Any

from allauth.account import forms as allauth
from allauth.core import context
from django import forms
from django.http import HttpRequest

from accounts import guests, names, sign_up
from accounts.erasure import blank_account
from accounts.models import User
from accounts.time_zones import zone_choices

_EARLIER_TRY = "signed_up_as"


class SignInForm(allauth.LoginForm):  # type: ignore[misc]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        typed_as_is = {"autocomplete": "username", "autocapitalize": "none"}
        self.fields["login"] = forms.CharField(
            label="Name or email", max_length=254, widget=forms.TextInput(typed_as_is)
        )
        self.fields["password"].help_text = ""


class SignUpForm(allauth.SignupForm):  # type: ignore[misc]
    time_zone = forms.ChoiceField(
        choices=zone_choices,
        initial="UTC",
        required=False,
        help_text="Deadlines are shown in it.",
        widget=forms.Select({"data-guess-zone": ""}),
    )
    field_order = ["username", "email", "password1", "time_zone"]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["username"].label = "Name"
        self.fields["username"].help_text = "What other players will see."
        self.fields["username"].widget.attrs["maxlength"] = names.MAX_LENGTH
        self.fields["email"].help_text = "For telling you when it is your turn. Never shown."
        self.fields["password1"].help_text = "At least 8 characters, and not a common one."

    def clean_username(self) -> str:
        # Whoever mistyped their address may try again without losing the name to themselves.
        theirs = sign_up.never_confirmed().filter(pk=context.request.session.get(_EARLIER_TRY))
        self._earlier_try = theirs.filter(username=self.cleaned_data["username"]).first()
        return self._earlier_try.username if self._earlier_try else str(super().clean_username())

    def save(self, request: HttpRequest) -> Any:
        if self._earlier_try:
            blank_account(self._earlier_try)
        return super().save(request)

    def signup(self, request: HttpRequest, user: User) -> None:
        request.session[_EARLIER_TRY] = user.pk
        user.time_zone = self.cleaned_data["time_zone"] or "UTC"
        user.save(update_fields=["time_zone"])
        if guest := guests.guest_of(request):
            User.objects.filter(pk=guest.pk).update(signed_up_as=user)
