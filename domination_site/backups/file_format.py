"""A site's whole database in one file, which either SQLite or PostgreSQL can restore.

The file is gzipped JSON lines: a header, then for each table an object naming it and its columns,
followed by an array for each row. The header names the migrations that the rows fit, so a later
release can rebuild those tables, fill them, and migrate on from there.

Django's dumpdata won't do: it reads no single snapshot, drops microseconds, and fits one schema.
"""

import gzip
import itertools
import json
import zlib
from base64 import b64encode
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO, Any

from django.conf import settings
from django.core.management import call_command
from django.core.management.color import no_style
from django.db import connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.db.models import Model

from domination_site import environment
from domination_site.data_folder import keep_secret_key

FORMAT = "domination-backup/1"
_BATCH = 1000
_LEFT_OUT = "games_backupstate"  # a restored site has made no backup yet
_WAIT_FOR_SLOW_PIPES = "SET LOCAL idle_in_transaction_session_timeout = 0"

Migrations = list[tuple[str, str]]


class BackupError(Exception):
    pass


def _tables(loader: MigrationLoader, migrations: Migrations) -> dict[str, type[Model]]:
    apps = loader.project_state(migrations).apps
    return {
        model._meta.db_table: model
        for model in apps.get_models(include_auto_created=True)
        if model._meta.managed and not model._meta.proxy and model._meta.db_table != _LEFT_OUT
    }


def _latest(loader: MigrationLoader, migrations: Migrations) -> Migrations:
    """The last of these migrations in each app."""
    nodes = loader.graph.node_map
    return [
        key
        for key in migrations
        if not any(child.key in migrations and child[0] == key[0] for child in nodes[key].children)
    ]


@contextmanager
def _snapshot() -> Iterator[None]:
    """Reads see one moment, and moves go on meanwhile."""
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            with transaction.atomic():
                cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
                cursor.execute(_WAIT_FOR_SLOW_PIPES)
                yield
        else:
            cursor.execute("BEGIN DEFERRED")  # atomic() would take the write lock
            try:
                yield
            finally:
                cursor.execute("ROLLBACK")


def _as_text(value: object) -> str:
    """In the form that the field's `to_python` reads."""
    return b64encode(value).decode() if isinstance(value, bytes | memoryview) else str(value)


def write_backup(file: IO[bytes]) -> int:
    """Returns the number of rows."""
    count = 0
    with _snapshot(), gzip.open(file, "wt", compresslevel=6, encoding="ascii") as lines:
        loader = MigrationLoader(connection)
        if not (applied := sorted(loader.applied_migrations)):
            raise BackupError(
                "This database holds no site. Is DOMINATION_DATA or DATABASE_URL set?"
            )
        _require_known(loader, applied, "database")
        # A key from the environment is the operator's to keep.
        key = None if environment.text("SECRET_KEY") else str(settings.SECRET_KEY)
        print(json.dumps({"format": FORMAT, "migrations": applied, "secret_key": key}), file=lines)
        for table, model in _tables(loader, applied).items():
            columns = [field.attname for field in model._meta.local_concrete_fields]
            print(json.dumps({"table": table, "columns": columns}), file=lines)
            for row in model._base_manager.order_by("pk").values_list(*columns).iterator(_BATCH):
                print(json.dumps(row, default=_as_text, separators=(",", ":")), file=lines)
                count += 1
        print(json.dumps({"rows": count}), file=lines)
    return count


def check_backup(file: IO[bytes]) -> None:
    """Reads it all back: the checksum must hold, and every row be there with all its columns."""
    count = 0
    heading: dict[str, Any] = {}
    with _reading(file) as (_, lines):
        for line in lines:
            if isinstance(line, dict):
                heading = line
            else:
                count += len(line) == len(heading.get("columns", ()))
    if heading != {"rows": count}:
        raise BackupError("This backup was cut short.")


@contextmanager
def _reading(file: IO[bytes]) -> Iterator[tuple[dict[str, Any], Iterator[Any]]]:
    """Gives the header and the lines after it."""
    try:
        with gzip.open(file, "rt", encoding="ascii") as lines:
            header = json.loads(lines.readline(1_000_000))
            if not isinstance(header, dict) or header.get("format") != FORMAT:
                raise BackupError("This file is not a Domination backup.")
            yield header, map(json.loads, lines)
    except (OSError, EOFError, ValueError, zlib.error) as error:
        raise BackupError(f"This file is damaged, or not a Domination backup: {error}") from error


def _require_known(loader: MigrationLoader, migrations: Migrations, what: str) -> None:
    if any(key not in loader.graph.nodes for key in migrations):
        raise BackupError(f"This {what} is from a newer release. Install that one first.")


def restore_backup(file: IO[bytes]) -> int:
    """Into a database with no accounts. Returns the number of rows."""
    if has_accounts():
        raise BackupError(
            "This site already has accounts, and a restore never overwrites them. "
            "Restore into a new data folder or an empty database."
        )
    with _reading(file) as (header, lines):
        tables = _make_tables([(app, name) for app, name in header["migrations"]])
        count = _fill(tables, lines)
    # Migrating sessions needs the backup's key. The setting is read once, so nothing above uses it.
    if header["secret_key"]:
        keep_secret_key(settings.DATA_DIR, header["secret_key"])
    call_command("migrate", no_backup=True, interactive=False, verbosity=0)
    return count


def has_accounts() -> bool:
    """By SQL, since the tables may be an earlier release's, or missing."""
    if "accounts_user" not in connection.introspection.table_names():
        return False
    with connection.cursor() as cursor:
        cursor.execute("SELECT 1 FROM accounts_user LIMIT 1")
        return bool(cursor.fetchone())


def _make_tables(migrations: Migrations) -> dict[str, type[Model]]:
    executor = MigrationExecutor(connection)
    _require_known(executor.loader, migrations, "backup")
    if executor.loader.applied_migrations.keys() - migrations:
        raise BackupError(
            "This database is newer than the backup. Restore into a new data folder or an "
            "empty database, before the site is first started there."
        )
    executor.migrate(_latest(executor.loader, migrations))
    return _tables(executor.loader, migrations)


@transaction.atomic  # foreign keys are checked at its end, so the tables' order doesn't matter
def _fill(tables: dict[str, type[Model]], lines: Iterator[Any]) -> int:
    with connection.cursor() as cursor:
        for statement in connection.ops.sql_flush(no_style(), list(tables)):
            cursor.execute(statement)
        if connection.vendor == "postgresql":
            # SQLite let Élodie and élodie both pass this index of older backups. The migration
            # that follows replaces it.
            cursor.execute("DROP INDEX IF EXISTS name_unique_in_any_case")
        count = 0
        heading: dict[str, Any] = {}
        for is_row, group in itertools.groupby(lines, key=lambda line: isinstance(line, list)):
            if is_row:
                count += _insert(tables[heading["table"]], heading["columns"], group)
            else:
                *_, heading = group
        if heading != {"rows": count}:
            raise BackupError("This backup was cut short.")
        for statement in connection.ops.sequence_reset_sql(no_style(), list(tables.values())):
            cursor.execute(statement)
    return count


def _insert(model: type[Model], columns: list[str], rows: Iterator[list[Any]]) -> int:
    """By SQL, since saving a model would set its automatic times to now."""
    by_name = {field.attname: field for field in model._meta.local_concrete_fields}
    fields = [by_name[name] for name in columns]
    quote = connection.ops.quote_name
    names = ", ".join(quote(str(field.column)) for field in fields)
    places = ", ".join(["%s"] * len(fields))
    sql = f"INSERT INTO {quote(model._meta.db_table)} ({names}) VALUES ({places})"
    count = 0
    with connection.cursor() as cursor:
        while batch := list(itertools.islice(rows, _BATCH)):
            values = [
                [
                    field.get_db_prep_save(field.to_python(value), cursor.db)
                    for field, value in zip(fields, row, strict=True)
                ]
                for row in batch
            ]
            cursor.executemany(sql, values)
            count += len(batch)
    return count
