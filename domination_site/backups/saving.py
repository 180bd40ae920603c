"""Saves a backup on disk: whole and checked, or not at all."""

import io
import os
import shutil
import tempfile
from pathlib import Path
from typing import Any

from domination_site.backups.file_format import BackupError, check_backup, write_backup
from web.request_limits import MEGABYTE


class _Draft(io.FileIO):
    """Refuses the write that would leave less than `keep_free` bytes on its disk."""

    keep_free = 0

    def write(self, data: Any, /) -> int:
        if self.keep_free and shutil.disk_usage(str(self.name)).free - len(data) < self.keep_free:
            raise BackupError(f"It would leave less than {self.keep_free // MEGABYTE} MB free.")
        return super().write(data)


def save(path: Path, keep_free: int = 0, draft_prefix: str = ".draft-") -> int:
    """Returns the number of rows. A failed backup never replaces a good one."""
    descriptor, name = tempfile.mkstemp(dir=path.parent, prefix=draft_prefix)
    os.close(descriptor)
    try:
        with io.BufferedRandom(draft := _Draft(name, "r+")) as file:
            draft.keep_free = keep_free
            rows = write_backup(file)
            file.flush()
            os.fsync(file.fileno())
            file.seek(0)
            check_backup(file)
        Path(name).replace(path)
    finally:
        Path(name).unlink(missing_ok=True)
    return rows
