"""What is slow to make and alike for every test: a migrated database, and collected static files.

Each is made once, by the site's own commands, and kept in .pytest_cache until its sources change.
"""

import fcntl
import hashlib
import os
import re
import shutil
import sqlite3
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import cache
from importlib.metadata import version
from pathlib import Path
from typing import TYPE_CHECKING

from tests.support.programs import ROOT, environment_without_site

if TYPE_CHECKING:
    from tests.support.servers import Postgres

_FOLDER = ROOT / ".pytest_cache" / "prepared"
# Lines that only psql, or only some versions of PostgreSQL, would take.
_UNPORTABLE = re.compile(rb"^(\\(un)?restrict |SET transaction_timeout).*\n", re.MULTILINE)
_COLLECT = "from domination_site import start_up; start_up.collect_static_files()"


def sqlite_file(data: Path) -> bytes:
    path = data / "domination.sqlite3"
    with closing(sqlite3.connect(path)) as database:
        database.execute("VACUUM")  # closing then empties the write-ahead log into the file
    return path.read_bytes()


def postgresql_dump(server: "Postgres", url: str) -> bytes:
    command = [str(server.programs / "pg_dump"), "--no-owner", "--rows-per-insert=500", url]
    return _UNPORTABLE.sub(b"", subprocess.check_output(command))


def migrated_sqlite() -> bytes:
    with _kept("sqlite") as path:
        if not path.exists():
            with tempfile.TemporaryDirectory() as data:
                _manage("migrate", DOMINATION_DATA=data)
                path.write_bytes(sqlite_file(Path(data)))
        return path.read_bytes()


def migrated_postgresql(server: "Postgres") -> bytes:
    """As SQL."""
    with _kept("postgresql") as path:
        if not path.exists():
            _manage("migrate", DATABASE_URL=(url := server.new_database()))
            path.write_bytes(postgresql_dump(server, url))
        return path.read_bytes()


def copy_static_files(target: Path) -> None:
    shutil.copytree(_collected(), target)


@cache
def _collected() -> Path:
    with _locked("static"):
        _manage("shell", "--no-imports", "-c", _COLLECT, STATIC_ROOT=str(_FOLDER / "static"))
    return _FOLDER / "static"


@contextmanager
def _kept(kind: str) -> Iterator[Path]:
    """The file for today's migrations. Those for earlier ones are removed."""
    digest = hashlib.sha256(f"{version('django')} {version('django-allauth')}".encode())
    for migration in sorted([*ROOT.glob("*/migrations/*.py"), *ROOT.glob("*/*/migrations/*.py")]):
        digest.update(migration.name.encode() + migration.read_bytes())
    path = _FOLDER / f"{digest.hexdigest()[:16]}.{kind}"
    with _locked(kind):
        for outdated in set(_FOLDER.glob(f"*.{kind}")) - {path}:
            outdated.unlink()
        yield path


@contextmanager
def _locked(name: str) -> Iterator[None]:
    """Of the processes that share a run, one does the work and the others wait."""
    _FOLDER.mkdir(parents=True, exist_ok=True)
    with (_FOLDER / f"{name}.lock").open("w") as file:
        fcntl.flock(file, fcntl.LOCK_EX)
        yield


def _manage(*arguments: str, **variables: str) -> None:
    with tempfile.TemporaryDirectory() as data:
        environment = environment_without_site() | {"DOMINATION_DATA": data, **variables}
        command = [sys.executable, os.fspath(ROOT / "manage.py"), *arguments, "--verbosity=0"]
        subprocess.run(command, env=environment, check=True)
