"""A setting works as its writer meant, or stops the start by name."""

import os
import re
import sqlite3
import subprocess
from contextlib import closing

import psycopg
import pytest
import yaml
from django.db import connections

from domination_site import environment, start_up
from domination_site.data_folder import FolderMakingConnection
from tests.support.programs import ROOT, free_port

READERS = {
    "ALLOWED_HOSTS": environment.allowed_hosts,
    "DATABASE_URL": lambda: environment.database(ROOT),
    "DOMINATION_DATA": environment.data_dir,
    "EMAIL_FROM": lambda: environment.mail_sender("example.org"),
    "EMAIL_URL": environment.mail_server,
    "PROXY_COUNT": lambda: environment.number("PROXY_COUNT", 0),
    "REDIS_URL": environment.redis_url,
    "SECRET_KEY": lambda: environment.secret_key(public=False),
    "SIGN_UP": lambda: environment.choice("SIGN_UP", "open", "closed"),
    "SITE_URL": lambda: environment.site_url().geturl(),
    "STATIC_ROOT": lambda: environment.static_root(ROOT / "data"),
}


@pytest.fixture
def read(monkeypatch):
    def with_value(name, value):
        monkeypatch.setenv(name, value)
        return READERS[name]()

    return with_value


@pytest.mark.parametrize("quote", "'\"")
@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("ALLOWED_HOSTS", "a.example.org, b.example.org"),
        ("DATABASE_URL", "postgresql://me@host/name"),
        ("DOMINATION_DATA", "/srv/games"),
        ("EMAIL_FROM", "Club <games@example.org>"),
        ("EMAIL_URL", "smtp://relay"),
        ("EMAIL_URL", ""),
        ("PROXY_COUNT", "2"),
        ("REDIS_URL", "redis://host/1"),
        ("SECRET_KEY", ""),
        ("SIGN_UP", "closed"),
        ("SITE_URL", "https://example.org"),
        ("STATIC_ROOT", "/srv/static"),
    ],
)
def test_quotes_round_a_value_change_nothing(read, name, value, quote):
    assert read(name, f"{quote}{value}{quote}") == read(name, value)


def test_a_site_that_ran_with_quotes_keeps_its_key_and_its_folder(read, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / '"games"').mkdir()
    assert read("DOMINATION_DATA", '"games"') == tmp_path / '"games"'
    assert read("SECRET_KEY", '"key"') == '"key"'


@pytest.mark.parametrize(
    ("name", "value", "meant"),
    [
        ("SITE_URL", "https://Würfel.example/", "https://xn--wrfel-kva.example"),
        ("SITE_URL", "http://[::1]:8000", "http://[::1]:8000"),
        ("ALLOWED_HOSTS", "https://a.example/, b.example:8000", ["a.example", "b.example"]),
        ("ALLOWED_HOSTS", "*.a.example .b.example *", [".a.example", ".b.example", "*"]),
        ("ALLOWED_HOSTS", "[2001:db8::1]", ["[2001:db8::1]"]),
    ],
)
def test_a_host_is_read_as_a_browser_sends_it(read, name, value, meant):
    assert read(name, value) == meant


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("ALLOWED_HOSTS", "a.example;b.example"),
        ("DOMINATION_DATA", "~no-such-user/data"),
        ("REDIS_URL", "redis://:hunter2@host/0?ssl_cert_reqs=none"),
        ("REDIS_URL", "redis://:hunter2@host/0?ssl=true"),
        ("REDIS_URL", "redis://:hunter2@host/0?socket_timeout=soon"),
        ("REDIS_URL", "redis://:hunter2@host/0?visibility_timeout=60"),
        ("REDIS_URL", "rediss://:hunter2@host/0?ssl_cert_reqs=always"),
        ("REDIS_URL", "rediss://:hunter2@host/0?ssl_ca_certs=/no/such/file"),
        ("SECRET_KEY", "hunter2\udcff"),
        ("SITE_URL", "https://my_games.example.org"),
        ("SITE_URL", "https://games..example.org"),
        ("SITE_URL", "https://a.example,b.example"),
        ("STATIC_ROOT", str(ROOT / "data")),
        ("STATIC_ROOT", str(ROOT)),
    ],
)
def test_a_wrong_value_is_named(read, name, value):
    with pytest.raises(SystemExit, match=name) as stop:
        read(name, value)
    assert "hunter2" not in str(stop.value)


def test_an_old_sqlite_is_named_unless_postgresql_is_used(monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 34, 1))
    monkeypatch.setattr(connections["default"], "vendor", "postgresql")
    start_up.check_sqlite_version()
    monkeypatch.setattr(connections["default"], "vendor", "sqlite")
    with pytest.raises(SystemExit, match=r"DATABASE_URL .* needs 3\.35"):
        start_up.migrate()


@pytest.mark.parametrize(
    ("url", "cause"),
    [
        ("{database}?pgbouncer=true", "pgbouncer"),
        ("{database}?options=-c%20default_transaction_read_only%3Don", "only be read"),
        ("{database}?options=-c%20role%3Dpg_monitor", "no table can be made"),
        (f"sqlite:///{os.devnull}/impossible/file", "Not a directory"),
        ("sqlite:///notes.txt", "not a database"),
    ],
)
def test_a_database_that_cannot_be_used_is_named(postgres, new_site, url, cause):
    database = postgres.new_database()
    with psycopg.connect(database) as owner:  # the default since PostgreSQL 15
        owner.execute("REVOKE CREATE ON SCHEMA public FROM PUBLIC")
    site = new_site(DATABASE_URL=url.format(database=database))
    (site.folder / "notes.txt").write_text("Not a database. " * 100)
    result = site.run("serve", "--port", str(free_port()))
    assert re.search(f"Cannot start: DATABASE_URL .*{cause}", result.stderr), result.stderr
    assert "Traceback" not in result.stderr


def open_to_others(folder):
    return [path.name for path in folder.iterdir() if path.stat().st_mode & 0o077]


def test_a_new_database_is_private_in_a_folder_that_is_not(tmp_path):
    tmp_path.chmod(0o755)
    with closing(FolderMakingConnection(str(tmp_path / "games.db"))) as database:
        database.executescript("PRAGMA journal_mode=WAL; CREATE TABLE secret (text)")
        assert len(list(tmp_path.iterdir())) == 3
        assert open_to_others(tmp_path) == []


def test_files_that_were_left_open_become_private_at_the_start(tmp_path, settings):
    settings.DATA_DIR = tmp_path
    for name in ("domination.sqlite3", "domination.sqlite3-wal", "cache.sqlite3", "secret_key"):
        (tmp_path / name).touch(0o644)
    for name in ("mail", "static"):
        (tmp_path / name).mkdir()
        (tmp_path / name).chmod(0o755)
    start_up.check_data_folder()
    assert open_to_others(tmp_path) == ["static"]


def stand_in(folder, name):
    """A PATH on which this program only prints its arguments."""
    (folder / name).write_text('#!/bin/sh\necho "$@"\n')
    (folder / name).chmod(0o755)
    return {"PATH": f"{folder}{os.pathsep}{os.defpath}"}


@pytest.mark.parametrize("ending", ["", "/"])
def test_compose_gives_caddy_an_address_without_a_slash(tmp_path, ending):
    service = yaml.safe_load((ROOT / "compose.yaml").read_text())["services"]["caddy"]
    command = [part.replace("$$", "$") for part in service["command"]]
    variables = stand_in(tmp_path, "caddy") | {"SITE_URL": f"https://example.org{ending}"}
    said = subprocess.check_output(command, env=variables, text=True)
    assert said == "reverse-proxy --from https://example.org --to web:8000\n"


@pytest.mark.parametrize(
    ("written", "given", "named"),
    [("ab$cd", "ab", True), ("'ab$cd'", "ab$cd", False), ('"abcd"', "abcd", False)],
)
def test_a_database_password_that_compose_shortened_is_named(tmp_path, written, given, named):
    required = ("SITE_URL", "SECRET_KEY", "DATABASE_URL", "REDIS_URL", "EMAIL_URL")
    variables = stand_in(tmp_path, "domination") | dict.fromkeys(required, "set")
    variables |= {"POSTGRES_PASSWORD": written, "PGPASSWORD": given}
    command = [ROOT / "deploy/start", "web"]
    result = subprocess.run(command, env=variables, capture_output=True, text=True, check=True)
    assert ("POSTGRES_PASSWORD" in result.stderr) == named
