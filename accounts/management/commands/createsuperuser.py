"""`createsuperuser`: runs Django's command with this site's rules on names and addresses."""

import copy
import os
from typing import Any

from allauth.account.models import EmailAddress
from django.contrib.auth.management.commands import createsuperuser
from django.contrib.auth.validators import UnicodeUsernameValidator
from django.core.exceptions import ValidationError
from django.core.management.base import CommandError
from django.core.validators import MaxLengthValidator

from accounts import names
from accounts.models import User
from accounts.passkeys import enrolment
from accounts.passkeys.guard import is_second_factor_required


class Command(createsuperuser.Command):
    username_field: Any

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        field = self.username_field = copy.copy(self.username_field)
        field.validators = [MaxLengthValidator(field.max_length), _check_name]

    def handle(self, *args: Any, **options: Any) -> None:
        address = options["email"]
        if not address and not options["interactive"]:
            address = os.environ.get("DJANGO_SUPERUSER_EMAIL") or ""
        if address is not None and (fault := _fault_in(address)):
            raise CommandError(fault)
        superusers = User.objects.filter(is_superuser=True)
        earlier = list(superusers.values_list("pk", flat=True))
        super().handle(*args, **options)
        if is_second_factor_required():
            self.stdout.write(enrolment.start_again(superusers.exclude(pk__in=earlier).get()))

    def get_input_data(self, field: Any, message: str, default: str | None = None) -> Any:
        value = super().get_input_data(field, message, default)
        if field.name == "email" and value is not None and (fault := _fault_in(value)):
            self.stderr.write(f"Error: {fault}")
            return None
        return value


def _check_name(name: str) -> None:
    """Accepts any name that a player may have, and any that Django allows."""
    try:
        names.check_name(name)
    except ValidationError:
        UnicodeUsernameValidator()(name)
    names.check_free(name)


def _fault_in(address: str) -> str | None:
    if not address:
        return "An account needs a mail address (--email), for sign-in codes and resets."
    if EmailAddress.objects.filter(email=address.lower(), verified=True).exists():
        return "Another account has that address."
    return None
