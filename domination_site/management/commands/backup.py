"""`backup`: copies the whole site into one file."""

import os
import sys
import tempfile
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.db import OperationalError

from domination_site.backups import BackupError, write_backup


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
                self.stdout.write(f"Saved {_write_whole(Path(file))} rows in {file}")
        except (BackupError, OperationalError) as error:
            raise CommandError(error) from error
        except OSError as error:
            raise CommandError(f"Cannot write {file}: {error.strerror}") from error


def _write_whole(path: Path) -> int:
    """Writes to a temporary file first, so that a failed backup never replaces a good one."""
    with tempfile.NamedTemporaryFile(dir=path.parent, prefix=".backup-", delete=False) as draft:
        try:
            rows = write_backup(draft)
            draft.flush()
            os.fsync(draft.fileno())
            Path(draft.name).replace(path)
        finally:
            Path(draft.name).unlink(missing_ok=True)
    return rows
