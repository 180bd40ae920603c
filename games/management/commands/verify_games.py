from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.db import DatabaseError

from games.models import Game
from games.services import repair


class Command(BaseCommand):
    help = "Folds every game's log and compares it with the rows. Exits 1 on a difference."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("games", nargs="*", metavar="GAME", help="ids; all games if none")

    def handle(self, *args: Any, games: list[str], **options: Any) -> None:
        checked = wrong = 0
        for game_id in games or list(Game.objects.values_list("pk", flat=True)):
            found = _differences(game_id)
            checked, wrong = checked + 1, wrong + bool(found)
            for difference in found:
                self.stdout.write(f"{game_id}: {difference}")
        if wrong:
            raise CommandError(f"Games that differ from their log: {wrong} of {checked}.")
        self.stdout.write(f"Games checked: {checked}. Each matches its log.")


def _differences(game_id: str) -> list[str]:
    try:
        return repair.differences(game_id)
    except Game.DoesNotExist:
        return ["there is no such game"]
    except DatabaseError:
        raise
    except Exception as error:
        return [f"it can't be read: {error!r}"]
