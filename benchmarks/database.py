"""Temporary sites for the benchmarks, each with a new database."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path

import django
from django.conf import settings
from django.db import connections

from tests.support import prepared
from tests.support.programs import SITE_VARIABLES
from tests.support.servers import Postgres, Redis
from tests.support.site import Site
from tests.support.smtp import Smtp


@contextmanager
def throwaway_site() -> Iterator[Postgres]:
    """Set Django up with the site's real settings on a new PostgreSQL. Once in a process."""
    with Postgres(durable=True) as postgres, _set_up(DATABASE_URL=postgres.migrated_database()):
        yield postgres


def throwaway_sqlite_site() -> AbstractContextManager[None]:
    return _set_up()


@contextmanager
def _set_up(**variables: str) -> Iterator[None]:
    with tempfile.TemporaryDirectory() as folder:
        prepared.copy_static_files(Path(folder, "static"))
        if "DATABASE_URL" not in variables:
            Path(folder, "domination.sqlite3").write_bytes(prepared.migrated_sqlite())
        for name in SITE_VARIABLES:
            os.environ.pop(name, None)
        os.environ.update(
            variables,
            DJANGO_SETTINGS_MODULE="domination_site.settings",
            DOMINATION_DATA=folder,
            STATIC_ROOT=f"{folder}/static",
            ALLOWED_HOSTS="testserver",
            LOG_LEVEL="warning",
        )
        django.setup()
        yield
        connections.close_all()


@contextmanager
def site_with_celery() -> Iterator[tuple[Site, Smtp]]:
    """A `throwaway_site` that processes of its own can serve, with Redis and a mail server."""
    with throwaway_site(), Redis() as redis, Smtp() as smtp:
        variables = {
            "DATABASE_URL": os.environ["DATABASE_URL"],
            "REDIS_URL": redis.url,
            "EMAIL_URL": smtp.url,
            "SECRET_KEY": str(settings.SECRET_KEY),
        }
        with Site(settings.DATA_DIR / "processes", (), **variables) as site:
            yield site, smtp


@contextmanager
def site_with_nothing_configured() -> Iterator[Site]:
    with throwaway_sqlite_site():
        data = settings.DATA_DIR
        with Site(data / "processes", (), DOMINATION_DATA=str(data)) as site:
            yield site
