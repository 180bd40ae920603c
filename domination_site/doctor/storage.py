"""Checks the database, Redis and the data folder, without making any that is missing."""

import os
import secrets
import shutil
import tempfile
from pathlib import Path

import redis
from django.conf import settings
from django.db import DatabaseError, connection, transaction

from domination_site import environment, start_up
from domination_site.doctor import Failure, Note, first_line
from web.request_limits import MEGABYTE

_LITTLE_ROOM = 100 * MEGABYTE


def has_current_tables() -> bool:
    """Says whether the database can be reached and is fully migrated."""
    if connection.vendor == "sqlite" and not os.access(connection.settings_dict["NAME"], os.F_OK):
        return False
    try:
        return start_up.is_migrated()
    except (DatabaseError, SystemExit):
        return False


def check_database() -> str:
    start_up.check_sqlite_version()
    name = connection.settings_dict["NAME"]
    if connection.vendor == "sqlite" and not os.access(name, os.F_OK):
        _try_writing_in(Path(name).parent, _sqlite_setting())
        raise Note(f"There is no {name} yet. `domination serve` makes it.")
    start_up.connect()
    if connection.vendor == "postgresql":
        start_up.check_postgresql()
    try:
        is_migrated = start_up.is_migrated()
        with transaction.atomic(), connection.cursor() as cursor:
            cursor.execute("CREATE TABLE doctor_trial (x integer)")  # as an upgrade must
            transaction.set_rollback(True)
    except DatabaseError as error:
        setting = _sqlite_setting() if connection.vendor == "sqlite" else "DATABASE_URL"
        raise Failure(
            f"{name} can't be changed ({first_line(error)}). "
            f"Let the site's user own the database that {setting} leads to."
        ) from error
    version = ".".join(map(str, connection.get_database_version()))
    found = f"{connection.display_name} {version}, {name}, takes writes"
    if not is_migrated:
        raise Note(f"{found}. `domination serve` will bring its tables up to date.")
    return f"{found}."


def _sqlite_setting() -> str:
    return "DATABASE_URL" if environment.text("DATABASE_URL") else "DOMINATION_DATA"


def check_redis() -> str:
    if not settings.REDIS_URL:
        return "Not used: without REDIS_URL, `domination serve` does the background work itself."
    timeouts = {"socket_connect_timeout": 5, "socket_timeout": 5}
    try:
        with redis.Redis.from_url(settings.REDIS_URL, **timeouts) as client:
            client.set(f"doctor:{secrets.token_hex(8)}", "", ex=1)
    except redis.AuthenticationError as error:
        raise Failure("It refuses the login. Check the user and password in REDIS_URL.") from error
    except (redis.RedisError, OSError) as error:
        raise Failure(
            f"REDIS_URL leads to no Redis that takes writes ({first_line(error)}). "
            "Check its host, port and database number, and that Redis is running."
        ) from error
    return "It answers and takes writes."


def check_data_folder() -> str:
    folder: Path = settings.DATA_DIR
    existing = _try_writing_in(folder, "DOMINATION_DATA")
    if (folder / "secret_key").exists():
        start_up.check_data_folder()
    free = shutil.disk_usage(existing).free
    found = f"{folder} can be written, with {free // MEGABYTE:,} MB free"
    if free < _LITTLE_ROOM:
        raise Failure(f"{found}. Make room, or move DOMINATION_DATA to a larger disk.")
    if existing == folder and os.geteuid() == 0 and folder.stat().st_uid != 0:
        raise Note(f"{found}, by root. Run this as the site's own user to be sure.")
    return f"{found}."


def _try_writing_in(folder: Path, setting: str) -> Path:
    """Tries a write in the folder, or in the nearest above it that exists, and returns that."""
    existing = next(path for path in (folder, *folder.parents) if os.access(path, os.F_OK))
    try:
        with tempfile.TemporaryFile(dir=existing, buffering=0) as file:
            file.write(b"?")
    except OSError as error:
        raise Failure(
            f"{folder} can't be written ({error.strerror}). "
            f"Give it to the site's user, or change {setting}."
        ) from error
    return existing
