"""`second_factor`: removes a member of staff's second factor, and prints a link for a new one."""

from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from accounts.names import user_called
from accounts.passkeys import enrolment
from accounts.passkeys.guard import is_second_factor_required


class Command(BaseCommand):
    help = "Remove a member of staff's second factor, and print the link that sets up a new one."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("name", metavar="NAME", help="the name that they sign in with")

    def handle(self, *args: Any, name: str, **options: Any) -> None:
        user = user_called(name)
        if user is None or not user.is_active:
            raise CommandError(f"No active account is called {name}.")
        if not user.is_staff:
            raise CommandError(f"{user.username} isn't staff. Appoint them in /admin/ first.")
        if not is_second_factor_required():
            self.stderr.write("SITE_URL isn't an https address, so staff aren't asked for it yet.")
        self.stdout.write(enrolment.start_again(user))
