"""Reads settings from the environment. A wrong one stops the start, and is named."""

import ipaddress
import os
import re
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import SplitResult, unquote, urlsplit

import environ

from domination_site import mail_settings, redis_options
from domination_site.data_folder import FolderMakingConnection

SHORTEST_PUBLIC_KEY = 32
# Each can also be read from the file that NAME_FILE names.
SECRETS = ("SECRET_KEY", "DATABASE_URL", "REDIS_URL", "EMAIL_URL", "IMAP_URL")
_LONGEST_SECRET = 65_536  # REDIS_URL can hold a certificate
LONGEST_SITE_NAME = 40
_SMTP_PORTS = {"smtp": 25, "smtp+tls": 587, "smtp+ssl": 465, "smtps": 465}
_HOST = re.compile(r"[a-z0-9.-]+|\[[a-f0-9:.]+\]")  # all that Django takes in a Host header


class BadSetting(SystemExit):
    """Stops the start with one line, where an ordinary exception would give a traceback."""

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
    value = _as_written(name)
    # A shell takes the quotes off a value, but `docker run --env-file` and many panels don't.
    if quoted := re.fullmatch(r"""(["'])(.*)\1""", value, re.DOTALL):
        value = quoted[2].strip()
    # Compose and systemd pass a variable that was left out as an empty one.
    return value or default


def _as_written(name: str) -> str:
    value = os.environ.get(name, "").strip()
    if name not in SECRETS or not text(f"{name}_FILE"):
        return value
    if value.strip("\"' "):
        raise BadSetting(name, f"and {name}_FILE are both set: remove one")
    return _from_file(f"{name}_FILE")


def _from_file(name: str) -> str:
    # The secret itself may have been put here by mistake, so no message repeats the path.
    try:
        with Path(text(name)).open(encoding="utf-8-sig") as file:
            content = file.read(_LONGEST_SECRET + 1)
    except OSError as error:
        raise BadSetting(name, f"names a file that can't be read: {error.strerror}") from None
    except UnicodeError:
        raise BadSetting(name, "names a file that is not UTF-8 text") from None
    if not (value := content.strip()).strip("\"' "):
        raise BadSetting(name, "names an empty file")
    if len(content) > _LONGEST_SECRET or "\n" in value:
        raise BadSetting(name, "must name a file that holds only the value, on one line")
    return value


def _folder(name: str, default: str = "") -> Path:
    # A folder that was made with the quotes in its name may hold a whole site.
    written = _as_written(name)
    value = written if written and os.access(written, os.F_OK) else text(name, default)
    try:
        return Path(value).expanduser().resolve()
    except (RuntimeError, OSError) as error:
        raise BadSetting(name, f"is {value}, which leads to no folder") from error


def data_dir() -> Path:
    return _folder("DOMINATION_DATA", "data")


def static_root(data_dir: Path) -> str | None:
    if not text("STATIC_ROOT"):
        return None
    if data_dir.is_relative_to(folder := _folder("STATIC_ROOT")):
        raise BadSetting("STATIC_ROOT", "must not hold the data folder: all in it is published")
    return str(folder)


def choice(name: str, *choices: str) -> str:
    """Reads a setting that must be one of `choices`. The first is the default."""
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
    if not url.hostname and url.scheme.startswith(("http", "imap", "redis", "smtp")):
        raise wrong
    return url


def site_name() -> str:
    name = " ".join(text("SITE_NAME").split()) or "Domination"
    if len(name) > LONGEST_SITE_NAME or not name.isprintable():
        raise BadSetting("SITE_NAME", f"must be plain text, at most {LONGEST_SITE_NAME} characters")
    return name


def site_url() -> SplitResult:
    example = "https://games.example.org"
    url = _url("SITE_URL", {"http", "https"}, example, default="http://127.0.0.1:8000")
    assert url
    if url.path.strip("/") or url.query or url.fragment or url.username:
        raise BadSetting("SITE_URL", f"must look like {example}, with no path")
    port = f":{url.port}" if url.port else ""
    return url._replace(netloc=_host("SITE_URL", url.hostname or "") + port, path="")


def _host(name: str, host: str) -> str:
    """Returns the host name as a browser sends it."""
    try:
        sent = f"[{host}]" if ":" in host else host.removesuffix(".").encode("idna").decode()
    except UnicodeError:
        sent = ""
    if not _HOST.fullmatch(sent):
        problem = f"names the host {host!r}, but a host has only letters, digits, - and dots"
        raise BadSetting(name, problem)
    return sent


def allowed_hosts() -> list[str]:
    return [_allowed_host(entry) for entry in text("ALLOWED_HOSTS").replace(",", " ").split()]


def _allowed_host(entry: str) -> str:
    """Reduces an entry to the bare name, which is all that Django compares."""
    if (entry := entry.strip("\"'")) == "*":
        return entry
    try:
        host = urlsplit(entry if "//" in entry else f"//{entry}").hostname or entry
    except ValueError:
        host = ""
    below = "." if host.startswith((".", "*.")) else ""
    return below + _host("ALLOWED_HOSTS", host.removeprefix("*.").removeprefix("."))


def webhook_allow() -> list[tuple[str, int | None]]:
    """Returns the hosts in WEBHOOK_ALLOW, each with its port if it has one."""
    return [_excepted_host(entry) for entry in text("WEBHOOK_ALLOW").replace(",", " ").split()]


def _excepted_host(entry: str) -> tuple[str, int | None]:
    with suppress(ValueError):
        return str(ipaddress.ip_address(entry)), None
    wrong = BadSetting("WEBHOOK_ALLOW", "must list hosts, as in ntfy.lan,192.168.1.5:8080")
    try:
        url = urlsplit(entry if "//" in entry else f"//{entry}")
        host, port = url.hostname, url.port
    except ValueError:
        raise wrong from None
    if not host or url.path.strip("/") or url.username:
        raise wrong
    with suppress(ValueError):
        return str(ipaddress.ip_address(host)), port
    # Compose's services may have an underscore in their names.
    return host if re.fullmatch(r"[a-z0-9_-]+", host) else _host("WEBHOOK_ALLOW", host), port


def secret_key(*, public: bool) -> str:
    # Quotes are part of a key: taking them off would sign everyone out.
    key = _as_written("SECRET_KEY") if text("SECRET_KEY") else ""
    if re.search("[\ud800-\udfff]", key):
        raise BadSetting("SECRET_KEY", "is not UTF-8 text: use 50 random letters and digits")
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
        "ENGINE": "domination_site.postgresql",
        "CONN_MAX_AGE": 3600,
        "CONN_HEALTH_CHECKS": True,  # so that a restart of PostgreSQL fails no later request
        "OPTIONS": {
            "connect_timeout": 5,
            "tcp_user_timeout": 30_000,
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
    if not (url and url.query):
        return text("REDIS_URL")
    try:
        return redis_options.understood_by_both(url)
    except ValueError as error:
        raise BadSetting("REDIS_URL", str(error)) from None


def require_redis() -> None:
    if not redis_url():
        raise BadSetting("REDIS_URL", "must be set for a Celery worker or beat")


def _mail_url() -> SplitResult | None:
    return _url("EMAIL_URL", {*_SMTP_PORTS, "file"}, "smtp+tls://user:password@host:587")


def mail_folder(data_dir: Path) -> Path:
    """Returns the folder where mail is kept if there is no server."""
    if (url := _mail_url()) is None:
        return data_dir / "mail"
    if url.netloc or not url.path.startswith("/"):
        raise BadSetting("EMAIL_URL", "must name a folder in full, as in file:///var/mail/games")
    return Path(unquote(url.path))


def require_way_for_mail() -> None:
    """Stops a public site that has no EMAIL_URL, since its mail would silently go nowhere."""
    if site_url().scheme == "https" and _mail_url() is None:
        raise BadSetting(
            "EMAIL_URL",
            "must be set for an https site. Name a mail server, as in "
            "smtp+tls://user:password@host. To send no mail, name a folder, as in "
            "file:///var/mail/games",
        )


def mail_server() -> MailServer | None:
    url = _mail_url()
    if url is None or url.scheme == "file":
        return None
    port = url.port or _SMTP_PORTS[url.scheme]
    # Ports 587 and 465 mean TLS, whatever the scheme.
    starttls = url.scheme == "smtp+tls" or port == 587
    implicit_tls = not starttls and (url.scheme != "smtp" or port == 465)
    has_secret_to_carry = bool(url.password) and not mail_settings.is_loopback(url.hostname or "")
    try:
        return MailServer(
            host=mail_settings.host(url.hostname or ""),
            port=port,
            user=mail_settings.credential(url.username),
            password=mail_settings.credential(url.password),
            starttls=starttls or (has_secret_to_carry and not implicit_tls),
            implicit_tls=implicit_tls,
        )
    except ValueError as error:
        raise BadSetting("EMAIL_URL", str(error)) from None


def inbox(sender: str) -> mail_settings.Inbox | None:
    url = _url("IMAP_URL", set(mail_settings.USUAL_PORTS), "imaps://user:password@host")
    try:
        return mail_settings.inbox(url, sender) if url else None
    except ValueError as error:
        raise BadSetting("IMAP_URL", str(error)) from None


def mail_sender(site_host: str) -> str:
    is_domain = site_host.rpartition(".")[2].isalpha()
    domain = site_host if is_domain else "localhost"
    try:
        return mail_settings.sender(text("EMAIL_FROM", f"domination@{domain}"), site_name())
    except ValueError as error:
        raise BadSetting("EMAIL_FROM", str(error)) from None
