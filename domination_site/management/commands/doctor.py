"""`doctor`: checks the settings against the real services."""

import argparse
import sys
from collections.abc import Callable
from functools import partial
from typing import Any

from django.conf import settings
from django.core.exceptions import ValidationError
from django.core.management.base import BaseCommand, CommandParser
from django.core.validators import validate_email

from accounts.passkeys.guard import is_second_factor_required
from domination_site.doctor import Failure, Note, first_line, storage
from domination_site.doctor.address import check_address
from domination_site.doctor.backups import check_backups
from domination_site.doctor.channels import check_channel
from domination_site.doctor.mail import check_inbox, check_mail
from domination_site.doctor.staff import check_staff
from games.notices.registry import CHANNELS


class Command(BaseCommand):
    help = "Check the settings against the real services, and say what to change."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--mail", type=_address, metavar="ADDRESS", help="send a mail there")

    def handle(self, *args: Any, mail: str | None, **options: Any) -> None:
        checks: dict[str, Callable[[], str]] = {
            "Data folder": storage.check_data_folder,
            "Database": storage.check_database,
            "Backups": check_backups,
            "Redis": storage.check_redis,
            "Public address": check_address,
            "Mail": partial(check_mail, mail),
            **{channel.label: partial(check_channel, channel) for channel in CHANNELS},
        }
        if is_second_factor_required():
            checks["Staff"] = check_staff
        if settings.INBOX:
            checks["Mailbox"] = partial(check_inbox, may_send=bool(mail))
        verdicts = []
        for name, check in checks.items():
            verdict, words = _run(check)
            verdicts.append(verdict)
            self.stdout.write(f"{verdict:<4}  {name}: {' '.join(words.split())}")
            self.stdout.flush()
        if "FAIL" in verdicts:
            sys.exit(1)


def _run(check: Callable[[], str]) -> tuple[str, str]:
    try:
        return "ok", check()
    except Note as note:
        return "note", str(note)
    except (Failure, SystemExit) as failure:  # the second from checks shared with the start
        return "FAIL", str(failure).removeprefix("Cannot start: ")
    except Exception as error:  # The other checks are still worth having.
        return "FAIL", f"{type(error).__name__}: {first_line(error)}"


def _address(text: str) -> str:
    try:
        validate_email(text)
    except ValidationError:
        raise argparse.ArgumentTypeError("must look like you@example.org") from None
    return text
