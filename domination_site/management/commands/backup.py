"""`backup`: copies the whole site into one file."""

import sys
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.db import OperationalError

from domination_site.backups import BackupError, write_backup
from domination_site.backups.saving import save


class Command(BaseCommand):
    help = "Copy the whole site into one file. The site can keep running."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", help="where to write it, or - for standard output")

    def handle(self, *args: Any, file: str, **options: Any) -> None:
        try:
            if file == "-":
                write_backup(sys.stdout.buffer)
            else:
                self.stdout.write(f"Saved {save(Path(file))} rows in {file}")
        except (BackupError, OperationalError) as error:
            raise CommandError(error) from error
        except OSError as error:
            raise CommandError(f"Cannot write {file}: {error.strerror}") from error
