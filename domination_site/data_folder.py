"""Makes the data folder on first use, and keeps it and the secret key in it private."""

import os
import secrets
import sqlite3
import tempfile
from contextlib import suppress
from pathlib import Path
from typing import Any


def make_folder(folder: Path) -> Path:
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return folder


def _make_private(path: Path) -> None:
    """Closes a file to other users, since its folder may be open to all."""
    with suppress(OSError):  # not there, or on a file system without modes
        if (mode := path.stat().st_mode) & 0o077:
            path.chmod(mode & 0o700)


def make_contents_private(folder: Path) -> None:
    for pattern in ("secret_key", "mail", "domination.sqlite3*", "cache.sqlite3*"):
        for path in folder.glob(pattern):
            _make_private(path)


def kept_secret_key(folder: Path) -> str:
    path = folder / "secret_key"
    if not path.exists():
        # Linking a finished file lets exactly one of several starting processes win.
        with tempfile.NamedTemporaryFile("w", dir=make_folder(folder)) as draft:
            draft.write(secrets.token_urlsafe(48))
            draft.flush()
            os.fsync(draft.fileno())
            try:
                os.link(draft.name, path)
            except OSError:  # lost the race, or the file system has no links
                with suppress(FileExistsError), path.open("x") as file:
                    _make_private(path)
                    file.write(Path(draft.name).read_text())
    return path.read_text().strip()


def keep_secret_key(folder: Path, key: str) -> None:
    path = make_folder(folder) / "secret_key"
    path.touch(mode=0o600)
    _make_private(path)
    path.write_text(key)


class FolderMakingConnection(sqlite3.Connection):
    def __init__(self, database: str, *args: Any, **kwargs: Any) -> None:
        make_folder(Path(database).parent)
        super().__init__(database, *args, **kwargs)
        # Nothing is written yet, and SQLite gives the side files that it makes the same mode.
        for ending in ("", "-wal", "-shm"):
            _make_private(Path(f"{database}{ending}"))
