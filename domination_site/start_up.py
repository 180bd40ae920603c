"""What `domination serve` checks and prepares before it starts any process."""

import logging
import os
import sqlite3
import tempfile
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import call_command
from django.db import DatabaseError, OperationalError, connection
from django.db.migrations.exceptions import MigrationSchemaMissing
from django.db.migrations.executor import MigrationExecutor

from domination_site.data_folder import make_contents_private, make_folder
from domination_site.doctor import first_line
from domination_site.environment import BadSetting
from web import static_files

logger = logging.getLogger(__name__)

_MIGRATION_LOCK = 0xD0_11_A7  # any number that all web processes agree on
_DATABASE_PATIENCE_SECONDS = 5
_OLDEST_SQLITE = (3, 35)  # the first with RETURNING


def check_data_folder() -> None:
    try:
        tempfile.TemporaryFile(dir=make_folder(settings.DATA_DIR)).close()
    except OSError as error:
        problem = f"(or --data) is {settings.DATA_DIR}, which can't be written: {error.strerror}"
        raise BadSetting("DOMINATION_DATA", problem) from error
    make_contents_private(settings.DATA_DIR)
    try:
        has_key = bool(settings.SECRET_KEY)
    except ImproperlyConfigured:
        has_key = False
    except (OSError, UnicodeError) as error:
        raise BadSetting("SECRET_KEY", f"is not set, and its file can't be read: {error}") from None
    if not has_key:
        raise BadSetting("SECRET_KEY", f"is not set, and {settings.DATA_DIR}/secret_key is empty")


def check_mail_folder() -> None:
    """Or every mail would fail, on a site that says where it keeps them."""
    folder = getattr(settings, "EMAIL_FILE_PATH", None)
    if folder is None or folder.parent == settings.DATA_DIR:
        return
    try:
        tempfile.TemporaryFile(dir=make_folder(folder)).close()
    except OSError as error:
        problem = f"names the folder {folder}, which can't be written: {error.strerror}"
        raise BadSetting("EMAIL_URL", problem) from error


def check_sqlite_version() -> None:
    if connection.vendor == "sqlite" and sqlite3.sqlite_version_info < _OLDEST_SQLITE:
        raise BadSetting(
            "DATABASE_URL",
            f"must name a PostgreSQL database here, since this Python has SQLite "
            f"{sqlite3.sqlite_version} and the site needs 3.35. Or use a Python with a newer one",
        )


def connect() -> None:
    check_sqlite_version()
    give_up_at = time.monotonic() + _DATABASE_PATIENCE_SECONDS  # it may be starting with us
    while True:
        try:
            return connection.ensure_connection()
        except (DatabaseError, ImproperlyConfigured, OSError) as error:
            if not isinstance(error, OperationalError) or time.monotonic() > give_up_at:
                cause = first_line(error)
                raise BadSetting("DATABASE_URL", f"leads to no database ({cause})") from error
            time.sleep(0.5)


def is_migrated() -> bool:
    executor = MigrationExecutor(connection)
    loader = executor.loader
    known = {*loader.disk_migrations}
    known.update(*(migration.replaces for migration in loader.disk_migrations.values()))
    if any(key[0] in loader.migrated_apps for key in loader.applied_migrations.keys() - known):
        raise SystemExit(
            "Cannot start: a newer release has used this database. Install that release, "
            "or restore a backup made before the upgrade."
        )
    return not executor.migration_plan(loader.graph.leaf_nodes())


@contextmanager
def _only_one_migrating() -> Iterator[None]:
    if connection.vendor != "postgresql":
        yield
        return
    # Held by a transaction of its own: behind a pooler, a session's lock would outlive us.
    with closing(connection.copy()) as holder, holder.cursor() as cursor:
        holder.set_autocommit(False)
        while True:
            cursor.execute("SET LOCAL idle_in_transaction_session_timeout = 0")
            cursor.execute("SELECT pg_try_advisory_xact_lock(%s)", [_MIGRATION_LOCK])
            if cursor.fetchone()[0]:
                break
            holder.rollback()  # or those who wait could use up the pool
            time.sleep(0.5)
        yield


def check_postgresql() -> None:
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT current_setting('transaction_read_only'), current_setting('server_encoding')"
        )
        read_only, encoding = cursor.fetchone()
    if read_only == "on":
        raise BadSetting("DATABASE_URL", "leads to a database that can only be read")
    if encoding != "UTF8":
        logger.error(
            "DATABASE_URL leads to a database in %s, which can't hold all that players write. "
            "Restore a backup into one made with ENCODING 'UTF8'.",
            encoding,
        )


def migrate() -> None:
    connect()
    if connection.vendor == "postgresql":
        check_postgresql()
    if not is_migrated():
        with _only_one_migrating():
            logger.info("Bringing the database up to date")
            try:
                call_command("migrate", interactive=False, verbosity=0)
            except MigrationSchemaMissing as error:
                problem = f"leads to a database where no table can be made: {first_line(error)}"
                raise BadSetting("DATABASE_URL", problem) from error
    connection.close()


def wait_for_migrations() -> None:
    connect()
    if not is_migrated():
        logger.info("Waiting for a web process to bring the database up to date")
    while not is_migrated():
        time.sleep(1)


def collect_static_files() -> None:
    folder = Path(str(settings.STATIC_ROOT))
    if (folder / "staticfiles.json").exists() and not os.access(folder, os.W_OK):
        return  # built into an image
    if static_files.is_current(folder):
        return
    try:
        call_command("collectstatic", interactive=False, verbosity=0)
        static_files.mark_current(folder)
    except OSError as error:
        raise BadSetting("STATIC_ROOT", f"can't be written: {error}") from error
