"""Has the form by which a user changes their name."""

import unicodedata

from django import forms
from django.core.exceptions import ValidationError
from django.http import QueryDict

from accounts import name_changes, names
from accounts.models import User
from accounts.rate_limits import RateLimited


def clean_name(typed: str, *owners: User) -> str:
    """Returns the name as it is stored, if it is allowed and nobody but `owners` has it."""
    name = unicodedata.normalize("NFKC", typed)
    names.check_name(name)
    name_changes.check_free(name, *owners)
    return name


class NameForm(forms.Form):
    username = forms.CharField(label="New name", max_length=150)

    def __init__(self, data: QueryDict | None, user: User) -> None:
        super().__init__(data)
        self._user = user
        self.fields["username"].widget.attrs["maxlength"] = names.MAX_LENGTH

    def clean_username(self) -> str:
        typed: str = self.cleaned_data["username"]
        return typed if typed == self._user.username else clean_name(typed, self._user)

    def save(self) -> bool:
        try:
            name_changes.rename(self._user, self.cleaned_data["username"])
        except ValidationError as error:
            self.add_error("username", error)
        except RateLimited as error:
            self.add_error("username", str(error))
        return not self.errors
