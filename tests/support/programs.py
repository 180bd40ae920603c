"""Finding the programs that tests run, and waiting for them."""

import os
import shutil
import socket
import time
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

ROOT = Path(__file__).resolve().parents[2]
SITE_VARIABLES = (
    *("ALLOWED_HOSTS", "DATABASE_URL", "DOMINATION_DATA", "EMAIL_FROM", "EMAIL_URL", "LOG_LEVEL"),
    *("PROXY_COUNT", "REDIS_URL", "SECRET_KEY", "SIGN_UP", "SITE_URL", "STATIC_ROOT"),
    "WEB_CONCURRENCY",
    "ALIVE_FILE",
    "IMAP_URL",
    *("DATABASE_URL_FILE", "EMAIL_URL_FILE", "IMAP_URL_FILE", "REDIS_URL_FILE", "SECRET_KEY_FILE"),
)
_PACKAGES = {
    "dovecot": "dovecot-imapd",
    "initdb": "postgresql",
    "pg_dump": "postgresql",
    "WebKitWebDriver": "webkit2gtk-driver",
    "Xvfb": "xvfb",
}
_OTHER_NAMES = {
    "chromium": ("chromium-browser", "google-chrome"),
    "chromium-headless-shell": ("chromium", "chromium-browser", "google-chrome"),
    "firefox-esr": ("firefox",),
    "redis-server": ("valkey-server",),
}

T = TypeVar("T")


class MissingProgram(Exception):
    """Skips the test that meets it (see conftest.py)."""


def find(program: str) -> Path | None:
    # Debian keeps PostgreSQL's server programs off the PATH.
    debian = sorted(map(str, Path("/usr/lib/postgresql").glob("*/bin")), reverse=True)
    path = os.pathsep.join([os.environ.get("PATH", ""), *debian, "/usr/sbin"])
    for name in (program, *_OTHER_NAMES.get(program, ())):
        if found := shutil.which(name, path=path):
            return Path(found)
    return None


def require(program: str) -> Path:
    if found := find(program):
        return found
    package = _PACKAGES.get(program, program)
    raise MissingProgram(f"{program} is not installed: get it with `apt-get install {package}`")


def environment_without_site() -> dict[str, str]:
    """This process's environment, less all that would configure a site started from it."""
    return {
        name: value
        for name, value in os.environ.items()
        if name not in SITE_VARIABLES and not name.startswith(("DJANGO_", "PYTHONPATH"))
    }


def free_port() -> int:
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return int(probe.getsockname()[1])


def is_listening(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def wait_for(
    outcome: Callable[[], T | None], what: str, seconds: float = 90, every: float = 0.05
) -> T:
    """Poll another process until `outcome` is true. The limit is for a very busy machine."""
    deadline = time.monotonic() + seconds
    while not (result := outcome()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"Waited {seconds} s for {what}")
        time.sleep(every)
    return result
