"""`restore`: fills a new site from a backup."""

import sys
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.db import OperationalError

from domination_site.backups import BackupError, restore_backup


class Command(BaseCommand):
    help = "Fill a new site, on SQLite or PostgreSQL, from a file that `backup` made."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", help="the backup, or - for standard input")

    def handle(self, *args: Any, file: str, **options: Any) -> None:
        try:
            with sys.stdin.buffer if file == "-" else Path(file).open("rb") as backup:
                self.stdout.write(f"Restored {restore_backup(backup)} rows")
        except (BackupError, OperationalError) as error:
            raise CommandError(error) from error
        except OSError as error:
            raise CommandError(f"{error.filename}: {error.strerror}") from error
