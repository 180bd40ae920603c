"""Has the forms for signing in, signing up and changing one's name."""

import unicodedata
from typing import Any

from allauth.account import forms as allauth
from allauth.account.models import EmailAddress
from allauth.core import context
from django import forms
from django.core.exceptions import ValidationError
from django.db.models import Q, QuerySet
from django.http import HttpRequest, QueryDict
from django.utils.translation import gettext_lazy

from accounts import guests, names, sign_up
from accounts.erasure import blank_account
from accounts.locks import SiteLock, lock_ahead, lock_site
from accounts.models import User
from accounts.name_keys import look, spelling
from accounts.rate_limits import RateLimited
from accounts.time_zones import ZoneSelect, zone_choices
from languages.messages import t


class SignInForm(allauth.LoginForm):  # type: ignore[misc]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        typed_as_is = {"autocomplete": "username", "autocapitalize": "none"}
        self.fields["login"] = forms.CharField(
            label=t("Name or email"), max_length=254, widget=forms.TextInput(typed_as_is)
        )
        self.fields["password"].help_text = ""

    def seat_was_kept(self) -> bool:
        return guests.seat_was_kept(self.request)


class SignUpForm(allauth.SignupForm):  # type: ignore[misc]
    time_zone = forms.ChoiceField(
        label=gettext_lazy("Time zone"),
        choices=zone_choices,
        initial="UTC",
        required=False,
        help_text=gettext_lazy("We show your deadlines in this time zone."),
        widget=ZoneSelect({"data-guess-zone": ""}),
    )
    field_order = ["username", "email", "password1", "time_zone"]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["username"].label = t("Name")
        self.fields["username"].help_text = t("Other players see this name.")
        self.fields["username"].widget.attrs["maxlength"] = names.MAX_LENGTH
        self.fields["email"].help_text = t(
            "We email you when it is your turn. Other players never see this address."
        )
        self.fields["password1"].help_text = t(
            "Use at least 8 characters, and avoid common passwords."
        )

    def _earlier_tries(self) -> QuerySet[User]:
        """Finds the sign-ups that this one replaces.

        Until it is confirmed, an address is nobody's.
        """
        same_address = Q(email=self._typed("email").lower())
        # Whoever mistyped their address may try again without losing the name to themselves.
        same_browser = Q(pk=context.request.session.get(sign_up.SIGNED_UP_HERE))
        same_name = Q(name_spelling=spelling(self._typed("username")))
        waiting = sign_up.never_confirmed().filter(is_active=True)
        return waiting.filter(same_address | (same_browser & same_name))

    def _typed(self, field: str) -> str:
        typed: str = self.data.get(field, "").strip()
        return "".join(filter(str.isprintable, typed[:254]))

    def clean_username(self) -> str:
        guest = filter(None, [guests.guest_of(context.request)])
        return clean_name(self.cleaned_data["username"], *self._earlier_tries().only("pk"), *guest)

    def validate_unique_email(self, value: str) -> str:
        owners = User.objects.filter(email=value.lower()).exclude(pk__in=self._earlier_tries())
        confirmed = EmailAddress.objects.filter(email=value.lower(), verified=True)
        self.account_already_exists = owners.exists() or confirmed.exists()
        return value

    def save(self, request: HttpRequest) -> Any:
        name, address = self.cleaned_data["username"], self.cleaned_data["email"].lower()
        guest = guests.guest_of(request)
        lock_site(SiteLock.NAMES)
        replaced = Q(pk__in=self._earlier_tries())
        lock_ahead(User.objects.filter(replaced | Q(pk=guest.pk) if guest else replaced))
        if guest and _are_alike(guest.username, name):
            guests.unname(guest)
        for earlier in self._earlier_tries():
            is_repeat = (earlier.username, earlier.email) == (name, address)
            if is_repeat and earlier.check_password(self.cleaned_data["password1"]):
                self.signup(request, earlier)  # The link already sent keeps working.
                return earlier
            sign_up.note_replaced(request, earlier)
            blank_account(earlier)
        # Nor can a change to this address, asked for and never confirmed, keep its owner out.
        EmailAddress.objects.filter(email=address, verified=False).delete()
        return super().save(request)

    def signup(self, request: HttpRequest, user: User) -> None:
        names.reserve(user.username, user)
        request.session[sign_up.SIGNED_UP_HERE] = user.pk
        user.time_zone = self.cleaned_data["time_zone"] or "UTC"
        user.save(update_fields=["time_zone"])
        if guest := guests.guest_of(request):
            User.objects.filter(pk=guest.pk).update(signed_up_as=user)


def _are_alike(one: str, other: str) -> bool:
    return spelling(one) == spelling(other) or look(one) == look(other)


def clean_name(typed: str, *owners: User) -> str:
    """Returns the name as it is stored, if it is allowed and nobody but `owners` has it."""
    name = unicodedata.normalize("NFKC", typed)
    names.check_name(name)
    names.check_free(name, *owners)
    return name


class NameForm(forms.Form):
    username = forms.CharField(label=gettext_lazy("New name"), max_length=150)

    def __init__(self, data: QueryDict | None, user: User) -> None:
        super().__init__(data)
        self._user = user
        self.fields["username"].widget.attrs["maxlength"] = names.MAX_LENGTH

    def clean_username(self) -> str:
        typed: str = self.cleaned_data["username"]
        return typed if typed == self._user.username else clean_name(typed, self._user)

    def save(self) -> bool:
        try:
            names.rename(self._user, self.cleaned_data["username"])
        except ValidationError as error:
            self.add_error("username", error)
        except RateLimited as error:
            self.add_error("username", str(error))
        return not self.errors
