"""`api_token`: makes an API token for a user."""

from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from accounts.names import user_called
from games.engine.errors import Refusal
from games.players.tokens import make_token


class Command(BaseCommand):
    help = "Print a new API token for a user."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("username")

    def handle(self, *args: Any, username: str, **options: Any) -> None:
        user = user_called(username)
        if user is None:
            raise CommandError(f"There is no user called {username!r}.")
        if not user.is_active:
            raise CommandError(f"The account of {user.username} is suspended or deleted.")
        try:
            self.stdout.write(make_token(user, "Made on the command line"))
        except Refusal as refusal:
            raise CommandError(refusal.message) from None
