import os
from contextlib import suppress
from typing import Any

from allauth.account.models import EmailAddress
from django.contrib.auth.management.commands import createsuperuser
from django.core.exceptions import ValidationError
from django.core.management.base import CommandError

from accounts import _naming, names


class Command(createsuperuser.Command):
    """Django's, with this site's rules on names and addresses."""

    def handle(self, *args: Any, **options: Any) -> None:
        address = options["email"]
        if not address and not options["interactive"]:
            address = os.environ.get("DJANGO_SUPERUSER_EMAIL") or ""
        if address is not None and (fault := _fault_in(address)):
            raise CommandError(fault)
        super().handle(*args, **options)

    def get_input_data(self, field: Any, message: str, default: str | None = None) -> Any:
        value = super().get_input_data(field, message, default)
        if field.name == "email" and value is not None and (fault := _fault_in(value)):
            self.stderr.write(f"Error: {fault}")
            return None
        return value

    def _validate_username(self, username: str, verbose_field_name: str, database: str) -> Any:
        try:
            _naming.check_free(username)
        except ValidationError as error:
            return f"Error: That username is already taken. {error.message}"
        # The operator may have any name that a player may, and any that Django allows.
        with suppress(ValidationError):
            names.check_name(username)
            return None
        return super()._validate_username(username, verbose_field_name, database)  # type: ignore[misc]


def _fault_in(address: str) -> str | None:
    if not address:
        return "An account needs a mail address (--email), for sign-in codes and resets."
    if EmailAddress.objects.filter(email=address.lower(), verified=True).exists():
        return "Another account has that address."
    return None
