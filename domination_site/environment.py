"""Reading settings from the environment. A wrong one stops the start, and is named."""

import os
from email.utils import parseaddr
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import SplitResult, unquote, urlsplit

import environ

from domination_site.data_folder import FolderMakingConnection

SHORTEST_PUBLIC_KEY = 32


class BadSetting(SystemExit):
    """Django, gunicorn and Celery would each bury an ordinary exception in a traceback."""

    def __init__(self, name: str, problem: str) -> None:
        super().__init__(f"Cannot start: {name} {problem}.")


class MailServer(NamedTuple):
    host: str
    port: int
    user: str
    password: str
    starttls: bool
    implicit_tls: bool


def text(name: str, default: str = "") -> str:
    # Compose and systemd pass a variable that was left out as an empty one.
    return os.environ.get(name, "").strip() or default


def choice(name: str, *choices: str) -> str:
    """The first choice is the default."""
    value = text(name, choices[0]).lower()
    if value not in choices:
        raise BadSetting(name, f"must be one of {', '.join(choices)}, not {value!r}")
    return value


def number(name: str, default: int, *, least: int = 0, most: int = 999) -> int:
    value = text(name, str(default))
    if not (value.isdecimal() and len(value) < 10 and least <= int(value) <= most):
        raise BadSetting(name, f"must be a whole number from {least} to {most}, not {value!r}")
    return int(value)


def _url(name: str, schemes: set[str], example: str, default: str = "") -> SplitResult | None:
    if not (value := text(name, default)):
        return None
    # The value may hold a password, so the message never repeats it.
    wrong = BadSetting(name, f"must look like {example}")
    try:
        url = urlsplit(value)
        if url.scheme not in schemes or url.port == 0:
            raise wrong
    except ValueError:
        raise wrong from None
    if not url.hostname and url.scheme.startswith(("http", "redis", "smtp")):
        raise wrong
    return url


def site_url() -> SplitResult:
    example = "https://games.example.org"
    url = _url("SITE_URL", {"http", "https"}, example, default="http://127.0.0.1:8000")
    assert url
    if url.path.strip("/") or url.query or url.fragment or url.username:
        raise BadSetting("SITE_URL", f"must look like {example}, with no path")
    return url._replace(netloc=url.netloc.lower(), path="")


def secret_key(*, public: bool) -> str:
    key = text("SECRET_KEY")
    if public and 0 < len(key) < SHORTEST_PUBLIC_KEY:
        raise BadSetting("SECRET_KEY", "is too short for a public site: use 50 random characters")
    return key


def database(data_dir: Path) -> dict[str, Any]:
    schemes = {"postgres", "postgresql", "sqlite"}
    url = _url("DATABASE_URL", schemes, "postgresql://user:password@host:5432/name")
    if url is None:
        return sqlite_database(data_dir / "domination.sqlite3")
    config: dict[str, Any] = environ.Env.db_url_config(text("DATABASE_URL"))
    if config["NAME"] in ("", ":memory:"):
        raise BadSetting("DATABASE_URL", "must end with the name of a database")
    if url.scheme == "sqlite":
        return sqlite_database(Path(config["NAME"]).resolve())
    return config | {
        "CONN_MAX_AGE": 3600,
        "CONN_HEALTH_CHECKS": True,  # so that a restart of PostgreSQL fails no later request
        "OPTIONS": {
            "connect_timeout": 5,
            "tcp_user_timeout": 30_000,
            # A host that vanishes in mid-move would keep its game locked for hours.
            "options": "-c idle_in_transaction_session_timeout=5min",
            **config.get("OPTIONS", {}),
        },
    }


def sqlite_database(path: Path) -> dict[str, Any]:
    return {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": str(path),
        "CONN_MAX_AGE": 3600,
        "OPTIONS": {
            "factory": FolderMakingConnection,
            # A transaction that first reads and then writes can't wait for the lock, and fails
            # with "database is locked". One that takes the lock at BEGIN waits its turn.
            "transaction_mode": "IMMEDIATE",
            "timeout": 60,
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
        },
    }


def redis_url() -> str:
    url = _url("REDIS_URL", {"redis", "rediss"}, "redis://host:6379/0")
    if url and not (url.path.strip("/") or "0").isdecimal():
        raise BadSetting("REDIS_URL", "must end with a database number, as in redis://host:6379/0")
    return text("REDIS_URL")


def require_redis() -> None:
    if not redis_url():
        raise BadSetting("REDIS_URL", "must be set for a Celery worker or beat")


def mail_server() -> MailServer | None:
    usual_ports = {"smtp": 25, "smtp+tls": 587, "smtp+ssl": 465, "smtps": 465}
    url = _url("EMAIL_URL", set(usual_ports), "smtp+tls://user:password@host:587")
    if url is None:
        return None
    port = url.port or usual_ports[url.scheme]
    # Ports 587 and 465 mean TLS, and a password must not leave without it for a slip in the URL.
    starttls = url.scheme == "smtp+tls" or port == 587
    return MailServer(
        host=url.hostname or "",
        port=port,
        user=unquote(url.username or ""),
        password=unquote(url.password or ""),
        starttls=starttls,
        implicit_tls=not starttls and (url.scheme != "smtp" or port == 465),
    )


def mail_sender(site_host: str) -> str:
    is_domain = site_host.rpartition(".")[2].isalpha()
    domain = site_host if is_domain else "localhost"
    sender = text("EMAIL_FROM", f"Domination <domination@{domain}>")
    if not sender.isprintable() or "@" not in parseaddr(sender)[1].strip("@"):
        raise BadSetting("EMAIL_FROM", "must look like Domination <games@example.org>")
    return sender
