"""`verify_games`: checks each game's rows against its log."""

from collections.abc import Callable
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.db import DatabaseError

from games.engine.board_format import read_board
from games.models import Game, UploadedRecord
from games.staff import repair
from games.store.boards import opening_differences, stored_start


class Command(BaseCommand):
    help = (
        "Checks each game's opening against its rules, and its rows against its log. "
        "Exits 1 on a difference."
    )

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("games", nargs="*", metavar="GAME", help="ids; all games if none")

    def handle(self, *args: Any, games: list[str], **options: Any) -> None:
        checked = wrong = 0
        for game_id in games or list(Game.objects.values_list("pk", flat=True)):
            checked, wrong = checked + 1, wrong + self._differs(game_id, repair.differences)
        uploads = [] if games else list(UploadedRecord.objects.values_list("pk", flat=True))
        wrong_uploads = sum(self._differs(key, _upload_differences) for key in uploads)
        if wrong:
            raise CommandError(f"Games that differ from their log: {wrong} of {checked}.")
        if wrong_uploads:
            raise CommandError(f"Uploaded records that differ from their rules: {wrong_uploads}.")
        self.stdout.write(f"Games checked: {checked}. Each matches its log.")

    def _differs(self, key: str, check: Callable[[str], list[str]]) -> bool:
        found = _differences(key, check)
        for difference in found:
            self.stdout.write(f"{key}: {difference}")
        return bool(found)


def _upload_differences(key: str) -> list[str]:
    upload = UploadedRecord.objects.filter(pk=key).first()
    if upload is None:  # removed meanwhile
        return []
    start = stored_start(upload, read_board(upload.map), len(upload.players))
    return opening_differences(upload, start)


def _differences(key: str, check: Callable[[str], list[str]]) -> list[str]:
    try:
        return check(key)
    except Game.DoesNotExist:
        return ["there is no such game"]
    except DatabaseError:
        raise
    except Exception as error:
        return [f"it can't be read: {error!r}"]
