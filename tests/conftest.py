import gc
import os
from pathlib import Path
from unittest import mock

import pytest
from django.conf import settings as django_settings
from django.core.cache import cache
from django.db import connection, transaction
from django.http import HttpResponse
from django.test import TransactionTestCase

from accounts.rate_limits import counts_in_memory
from domination_site.papers import summary
from games.bots.styles import NORMAL
from tests.support import prepared, speed
from tests.support.browser import browser, new_page, open_browser, page  # noqa: F401
from tests.support.chat import chat_service  # noqa: F401
from tests.support.lock_order import lock_breaches, watched_locks  # noqa: F401
from tests.support.outbound import network  # noqa: F401
from tests.support.programs import MissingProgram, require
from tests.support.words import without_indentation


def _on_postgresql():
    return "postgresql" in django_settings.DATABASES["default"]["ENGINE"]


def pytest_report_header():
    return f"database: {'PostgreSQL' if _on_postgresql() else 'SQLite'}"


@pytest.hookimpl(wrapper=True)
def pytest_collection_modifyitems(items):
    speed.mark_slow_tests(items)
    yield
    items.sort(key=speed.starting_place)


def pytest_collection_finish():
    gc.freeze()  # or every collection visits all the modules and tests again
    gc.set_threshold(20_000)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_setup(item):
    try:
        if item.get_closest_marker("postgresql") and not _on_postgresql():
            require("initdb")
            pytest.skip("needs PostgreSQL: set TEST_DATABASE=postgresql, as scripts/test does")
        return (yield)
    except MissingProgram as missing:
        pytest.skip(str(missing))


@pytest.hookimpl(wrapper=True)
def pytest_runtest_call():
    try:
        return (yield)
    except MissingProgram as missing:
        pytest.skip(str(missing))


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("TEST_SKIPS") == "fail":
        report.outcome = "failed"
        report.longrepr = f"No test may be skipped here. {report.longrepr}"
    return report


@pytest.fixture(scope="session")
def postgres():
    from tests.support.servers import Postgres

    with Postgres() as server:
        yield server


@pytest.fixture(scope="session")
def django_db_setup(request, django_test_environment):
    """A copy of the migrated database, which is thrown away with its folder."""
    database = django_settings.DATABASES["default"]
    if _on_postgresql():
        postgres = request.getfixturevalue("postgres")
        database["PORT"] = postgres.port
        database["NAME"] = postgres.migrated_database().rpartition("/")[2]
    else:
        Path(database["NAME"]).write_bytes(prepared.migrated_sqlite())
    with mock.patch.object(TransactionTestCase, "_fixture_teardown", _empty_the_tables):
        yield


def _empty_the_tables(_):
    """Django's own way truncates them and makes every permission again, ten times slower."""
    kept = ("auth_permission", "django_content_type", "django_migrations")
    with transaction.atomic(), connection.cursor() as cursor:
        for table in connection.introspection.table_names(cursor):
            if table not in kept:
                cursor.execute(f'DELETE FROM "{table}"')


@pytest.fixture(autouse=True, scope="session")
def _pages_without_indentation():
    """Tests read a page's `text` without the template's layout. Its `content` is as it was sent."""

    def text(response):
        sent = response.content.decode(response.charset)
        return without_indentation(sent) if "html" in response.get("Content-Type", "") else sent

    with mock.patch.object(HttpResponse, "text", property(text)):
        yield


@pytest.fixture(autouse=True)
def _empty_cache():
    cache.clear()
    counts_in_memory.clear()  # no rollback gives these back


@pytest.fixture(autouse=True)
def _no_papers(monkeypatch):
    """As if they had just been read, so that no count of queries depends on the clock."""
    monkeypatch.setattr(summary, "_kept", summary.Summary())
    monkeypatch.setattr(summary, "_read_again_at", float("inf"))


@pytest.fixture
def by_rule_of_thumb(monkeypatch):
    """So that what is suggested doesn't depend on the hard bot's weights."""
    monkeypatch.setattr("games.bots.suggestions.HARD", NORMAL)


@pytest.fixture
def redis():
    from tests.support.servers import Redis

    with Redis() as server:
        yield server


@pytest.fixture
def smtp(settings):
    """A real SMTP server, which this process's mail goes to as well."""
    from tests.support.smtp import Smtp

    with Smtp() as server:
        settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
        settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", server.port
        yield server


@pytest.fixture
def new_site(tmp_path):
    """Makes a `Site` that is not started yet, and shows its log if the test fails."""
    from tests.support.site import Site

    sites = []

    def make(*command, **variables):
        sites.append(Site(tmp_path / f"site-{len(sites)}", command, **variables))
        return sites[-1]

    yield make
    for made in sites:
        made.__exit__()
        print(made.log)


@pytest.fixture
def site(postgres, redis, smtp, new_site):
    """The site with all its parts running: web, Celery worker and beat, and the three servers."""
    urls = {"REDIS_URL": redis.url, "EMAIL_URL": smtp.url}
    return new_site(DATABASE_URL=postgres.migrated_database(), **urls).start()
