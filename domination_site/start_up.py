"""What `domination serve` checks and prepares before it starts any process."""

import logging
import os
import tempfile
import time
from pathlib import Path

from django.conf import settings
from django.core.management import call_command
from django.db import OperationalError, connection
from django.db.migrations.executor import MigrationExecutor

from domination_site.data_folder import make_folder
from domination_site.environment import BadSetting

logger = logging.getLogger(__name__)

_MIGRATION_LOCK = 0xD0_11_A7  # any number that all web processes agree on
_DATABASE_PATIENCE_SECONDS = 5


def check_data_folder() -> None:
    try:
        tempfile.TemporaryFile(dir=make_folder(settings.DATA_DIR)).close()
    except OSError as error:
        problem = f"(or --data) is {settings.DATA_DIR}, which can't be written: {error.strerror}"
        raise BadSetting("DOMINATION_DATA", problem) from error
    if not settings.SECRET_KEY:
        raise BadSetting("SECRET_KEY", f"is not set, and {settings.DATA_DIR}/secret_key is empty")


def _connect() -> None:
    give_up_at = time.monotonic() + _DATABASE_PATIENCE_SECONDS  # it may be starting with us
    while True:
        try:
            return connection.ensure_connection()
        except OperationalError as error:
            if time.monotonic() > give_up_at:
                cause = str(error).partition("\n")[0]
                raise BadSetting("DATABASE_URL", f"leads to no database ({cause})") from error
            time.sleep(0.5)


def _is_migrated() -> bool:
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


def migrate() -> None:
    _connect()
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:  # held until the connection closes
            cursor.execute("SELECT pg_advisory_lock(%s)", [_MIGRATION_LOCK])
    if not _is_migrated():
        logger.info("Bringing the database up to date")
        call_command("migrate", interactive=False, verbosity=0)
    connection.close()


def wait_for_migrations() -> None:
    _connect()
    if not _is_migrated():
        logger.info("Waiting for a web process to bring the database up to date")
    while not _is_migrated():
        time.sleep(1)


def collect_static_files() -> None:
    folder = Path(str(settings.STATIC_ROOT))
    if (folder / "staticfiles.json").exists() and not os.access(folder, os.W_OK):
        return  # built into an image
    try:
        call_command("collectstatic", interactive=False, verbosity=0)
    except OSError as error:
        raise BadSetting("STATIC_ROOT", f"can't be written: {error}") from error
