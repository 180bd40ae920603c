"""Has the form by which a visitor becomes a guest with a name and an address to confirm."""

from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar

from django import forms
from django.conf import settings
from django.contrib import auth
from django.core.exceptions import ValidationError
from django.db import transaction
from django.http import HttpRequest, HttpResponseBase, QueryDict
from django.utils.translation import gettext_lazy

from accounts import address_claims, guests, names, sign_up
from accounts.forms import clean_name
from accounts.models import User
from accounts.rate_limits import RateLimited, visitor_key
from accounts.time_zones import zone_choices
from languages.messages import t

_Made = TypeVar("_Made")


def is_known(request: HttpRequest) -> bool:
    """Says whether the reader may sit with people as they are."""
    user = request.user
    return isinstance(user, User) and (not user.is_guest or user.awaits_confirmation)


def is_welcome(request: HttpRequest) -> bool:
    """Says whether to offer the form. It is a way of signing up, and open to the same people."""
    return not is_known(request) and sign_up.is_open_to(request)


def welcomed(view: guests.View) -> guests.View:
    """Guards a page that has the form.

    Where sign-up is closed to the reader, it needs an account.
    """
    for_members = guests.account_required(view)

    @wraps(view)
    def guarded(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        let_in = is_known(request) or is_welcome(request)
        return (view if let_in else for_members)(request, *args, **kwargs)

    return guarded


class AddressForm(forms.Form):
    email = forms.EmailField(
        label=gettext_lazy("Email"),
        max_length=254,
        help_text=gettext_lazy(
            "We email you when it is your turn. Other players never see this address."
        ),
        widget=forms.EmailInput({"autocomplete": "email"}),
    )

    def clean_email(self) -> str:
        return str(self.cleaned_data["email"]).lower()


class NewcomerForm(AddressForm):
    username = forms.CharField(
        label=gettext_lazy("Your name"),
        max_length=150,
        widget=forms.TextInput({"autocomplete": "nickname"}),
    )
    time_zone = forms.CharField(required=False, widget=forms.HiddenInput({"data-guess-zone": ""}))
    field_order = ["username", "email"]

    def __init__(self, request: HttpRequest, data: QueryDict | None = None) -> None:
        self._request = request
        self._guest = guest = guests.guest_of(request)
        initial = {
            "username": guest.username if guest and guest.is_named else "",
            "email": request.GET.get("email", ""),
        }
        super().__init__(data, initial=initial)
        self.fields["username"].widget.attrs["maxlength"] = names.MAX_LENGTH

    def clean_username(self) -> str:
        return clean_name(self.cleaned_data["username"], *filter(None, [self._guest]))

    def clean_time_zone(self) -> str:
        zone: str = self.cleaned_data["time_zone"]
        return zone if zone in dict(zone_choices()) else "UTC"

    def admit(self, action: Callable[[User], _Made], is_proven: bool = False) -> _Made | None:
        """Runs `action` as a named guest, mails them and signs them in; or does none of that.

        None if the form has errors. What `action` raises is passed on. An address that `is_proven`
        gets no mail, and is the caller's to confirm.
        """
        if not self.is_valid():
            return None
        visitor = visitor_key(self._request)
        try:
            with transaction.atomic():
                guest = self._guest or guests.new_guest(visitor)
                names.reserve(self.cleaned_data["username"], guest)
                made = action(guest)
                self._name(guest)
                if not self._guest:
                    guests.NEW_GUESTS.spend(visitor)
                if not is_proven:
                    address_claims.make(guest, self.cleaned_data["email"])
        except ValidationError as error:
            self.add_error("username", error)
        except RateLimited as error:
            self.add_error(None, str(error))
        else:
            names.renamed.send(User, user=guest)
            auth.login(self._request, guest, backend=settings.AUTHENTICATION_BACKENDS[0])
            return made
        return None

    def _name(self, guest: User) -> None:
        # Their address may have been confirmed elsewhere since this request began.
        still = User.objects.filter(pk=guest.pk, is_guest=True, is_active=True)
        if not still.update(is_named=True, time_zone=self.cleaned_data["time_zone"]):
            raise ValidationError(t("You are no longer a guest. Sign in to go on."))
        guest.username = self.cleaned_data["username"]
        guest.save(update_fields=["username"])
