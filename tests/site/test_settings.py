import os
import secrets
from concurrent.futures import ThreadPoolExecutor

import pytest

from domination_site import environment
from domination_site.data_folder import kept_secret_key
from tests.support.programs import ROOT

READERS = {
    "DATABASE_URL": lambda: environment.database(ROOT),
    "EMAIL_FROM": lambda: environment.mail_sender("example.org"),
    "EMAIL_URL": environment.mail_server,
    "PROXY_COUNT": lambda: environment.number("PROXY_COUNT", 0),
    "REDIS_URL": environment.redis_url,
    "SECRET_KEY": lambda: environment.secret_key(public=True),
    "SIGN_UP": lambda: environment.choice("SIGN_UP", "open", "closed"),
    "SITE_URL": environment.site_url,
}


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("DATABASE_URL", "mysql://me:hunter2@host/name"),
        ("DATABASE_URL", "postgresql://me:hunter2@host:port/name"),
        ("DATABASE_URL", "postgresql://me:hunter2@host"),
        ("DATABASE_URL", "sqlite://:memory:"),
        ("EMAIL_FROM", "Domination"),
        ("EMAIL_FROM", "a@example.org\nBcc: b@example.org"),
        ("EMAIL_URL", "mail.example.org:25"),
        ("EMAIL_URL", "smtp://me:hunter2@"),
        ("EMAIL_URL", "smtp://host:99999"),
        ("PROXY_COUNT", "-1"),
        ("REDIS_URL", "localhost:6379"),
        ("REDIS_URL", "redis://:hunter2@host/zero"),
        ("SECRET_KEY", "hunter2"),
        ("SIGN_UP", "maybe"),
        ("SITE_URL", "example.org"),
        ("SITE_URL", "https://example.org/games"),
        ("SITE_URL", "https://[::1"),
    ],
)
def test_a_wrong_setting_is_named_without_giving_away_its_password(monkeypatch, name, value):
    monkeypatch.setenv(name, value)
    with pytest.raises(SystemExit, match=name) as stop:
        READERS[name]()
    assert "hunter2" not in str(stop.value)


@pytest.mark.parametrize(
    ("url", "expected"),
    [
        ("smtp://relay", ("relay", 25, "", "", False, False)),
        ("smtp://relay:2525", ("relay", 2525, "", "", False, False)),
        ("smtp://a%40b:p%2Fw@relay:587", ("relay", 587, "a@b", "p/w", True, False)),
        ("smtp+tls://a:123@relay", ("relay", 587, "a", "123", True, False)),
        ("smtp://a:123@relay:2525", ("relay", 2525, "a", "123", True, False)),
        ("smtp://a:123@10.0.0.1", ("10.0.0.1", 25, "a", "123", True, False)),
        ("smtp://a:123@127.example.org", ("127.example.org", 25, "a", "123", True, False)),
        ("smtp://a:123@relay:465", ("relay", 465, "a", "123", False, True)),
        ("smtp://a:123@localhost:2525", ("localhost", 2525, "a", "123", False, False)),
        ("smtp://a:123@127.0.1.1", ("127.0.1.1", 25, "a", "123", False, False)),
        ("smtp://a:123@[::1]", ("::1", 25, "a", "123", False, False)),
        ("smtps://relay", ("relay", 465, "", "", False, True)),
        ("smtp://relay:465", ("relay", 465, "", "", False, True)),
    ],
)
def test_the_mail_url_decides_port_and_encryption(monkeypatch, url, expected):
    monkeypatch.setenv("EMAIL_URL", url)
    assert environment.mail_server() == expected


def test_processes_that_start_together_agree_on_one_private_key(tmp_path):
    with ThreadPoolExecutor(8) as pool:
        keys = set(pool.map(kept_secret_key, [tmp_path / "one"] * 8))
    assert keys == {kept_secret_key(tmp_path / "one")} != {kept_secret_key(tmp_path / "two")}
    assert (tmp_path / "one" / "secret_key").stat().st_mode & 0o077 == 0


@pytest.mark.parametrize(
    "command",
    [
        ["replay", ROOT / "tests/records/conquest.json"],
        ["check_map", ROOT / "games/maps/known-world.json"],
        ["simulate", "--games", "1", "--bots", "random,random"],
    ],
    ids=lambda command: command[0],
)
def test_commands_without_a_database_need_no_data_folder(new_site, command):
    assert new_site(DOMINATION_DATA=f"{os.devnull}/impossible").manage(*command)


def test_a_public_site_passes_the_deployment_checks(new_site):
    site = new_site(SITE_URL="https://games.example.org", SECRET_KEY=secrets.token_hex(32))
    assert "no issues" in site.manage("check", "--deploy", "--fail-level", "WARNING")


def test_the_models_and_migrations_agree(new_site):
    assert "No changes" in new_site().manage("makemigrations", "--check", "--dry-run")


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("DATABASE_URL", "postgresql://me:hunter2@host/name"),
        ("EMAIL_URL", "smtp://me:hunter2@host"),
        ("IMAP_URL", "imaps://me:hunter2@host"),
        ("REDIS_URL", "redis://:hunter2@host/0"),
        ("SECRET_KEY", "hunter2" * 5),
    ],
)
def test_a_secret_from_a_file_is_read_like_its_variable(monkeypatch, tmp_path, name, value):
    read = READERS.get(name, lambda: environment.inbox("games@example.org"))
    monkeypatch.setenv(name, value)
    expected = read()
    (tmp_path / "secret").write_text(f"{value}\r\n")
    monkeypatch.setenv(f"{name}_FILE", str(tmp_path / "secret"))
    with pytest.raises(SystemExit, match=f"{name} and {name}_FILE are both set"):
        read()
    monkeypatch.setenv(name, "")
    assert read() == expected


@pytest.mark.parametrize(
    "content", [None, b" \n", b"hunter2\xff", b"hunter2\nmore", b"x" * 70_000], ids=range(5)
)
def test_a_secrets_file_that_is_no_use_stops_the_start(monkeypatch, tmp_path, content):
    if content:
        (tmp_path / "hunter2").write_bytes(content)
    monkeypatch.setenv("SECRET_KEY_FILE", str(tmp_path / "hunter2"))
    with pytest.raises(SystemExit, match="SECRET_KEY_FILE") as stop:
        environment.secret_key(public=False)
    assert "hunter2" not in str(stop.value)
