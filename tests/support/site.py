"""The real site, run as an operator would run it: in processes of its own."""

import http.client
import json
import os
import signal
import subprocess
import sys
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple, Self

from domination_site.supervisor import end_with_parent
from tests.support import prepared
from tests.support.programs import ROOT, environment_without_site, free_port, wait_for

_MAKE_PLAYERS = """
from allauth.account.models import EmailAddress
from django.contrib.auth.hashers import make_password
from django.core.management import call_command
from accounts.models import User
password = make_password({password!r} or None)
for name in {names!r}:
    email = name + "@example.org"
    user = User.objects.create(username=name, email=email, password=password, mail_delay_minutes=0)
    EmailAddress.objects.create(user=user, email=user.email, primary=True, verified=True)
    call_command("api_token", name)
"""


class Reply(NamedTuple):
    status: int
    headers: http.client.HTTPMessage
    body: bytes

    def json(self) -> Any:
        return json.loads(self.body)


class Site:
    """Keyword arguments are environment variables. Nothing runs until `start`."""

    def __init__(self, folder: Path, command: Sequence[str | Path] = (), **variables: str) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        self.folder = folder
        self.data = folder / "data"
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.command = [str(part) for part in command] or [sys.executable, str(ROOT / "manage.py")]
        self.processes: dict[str, subprocess.Popen[bytes]] = {}
        own = {"DOMINATION_DATA": str(self.data), "SITE_URL": self.url}
        self.environment = environment_without_site() | own | variables

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        for name in list(self.processes):
            self.kill(name)

    @property
    def log(self) -> str:
        path = self.folder / "log"
        return path.read_text(errors="replace") if path.exists() else ""

    def spawn(self, name: str, command: Sequence[str | Path], **variables: str) -> None:
        with (self.folder / "log").open("a") as log:
            self.processes[name] = subprocess.Popen(
                command,
                env=self.environment | variables,
                cwd=self.folder,
                stdout=log,
                stderr=log,
                start_new_session=True,
                preexec_fn=end_with_parent,
            )

    def prepare(self) -> Self:
        """Puts in the data folder what a first start would take seconds to make."""
        self.data.mkdir(0o700, exist_ok=True)
        database = self.data / "domination.sqlite3"
        if "DATABASE_URL" not in self.environment and not database.exists():
            database.write_bytes(prepared.migrated_sqlite())
        if not (self.data / "static").exists():
            prepared.copy_static_files(self.data / "static")
        return self

    def start(self, *arguments: str, name: str = "serve", from_nothing: bool = False) -> Self:
        if not from_nothing:
            self.prepare()
        self.spawn(name, [*self.command, "serve", "--port", str(self.port), *arguments])
        self.wait_until_healthy(name)
        return self

    def wait_until_healthy(self, name: str = "serve") -> None:
        def is_healthy() -> bool:
            assert self.processes[name].poll() is None, self.log
            with suppress(OSError, http.client.HTTPException):
                return self.request("/healthz").status == 200
            return False

        wait_for(is_healthy, "the site to start", 180)

    def stop(self, name: str = "serve") -> int:
        self.processes[name].terminate()
        return self.processes[name].wait(60)

    def kill(self, name: str = "serve") -> None:
        """kill -9 for the process and all that it started."""
        process = self.processes.pop(name)
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)
        process.wait()

    def run(self, *arguments: str | Path, **variables: str) -> subprocess.CompletedProcess[str]:
        return subprocess.run(
            [*self.command, *arguments],
            env=self.environment | variables,
            cwd=self.folder,
            capture_output=True,
            text=True,
            timeout=600,
        )

    def manage(self, *arguments: str | Path, **variables: str) -> str:
        """Run a command that must succeed, and return what it printed."""
        result = self.run(*arguments, **variables)
        assert result.returncode == 0, result.stdout + result.stderr
        return result.stdout

    def shell(self, code: str) -> str:
        return self.manage("shell", "--no-imports", "--verbosity=0", "-c", code)

    def make_players(self, *names: str, password: str = "") -> list[str]:
        """Their API tokens. Each has the checked address NAME@example.org and no mail delay."""
        return self.shell(_MAKE_PLAYERS.format(names=names, password=password)).split()

    def request(
        self, path: str, body: bytes | None = None, headers: dict[str, str] | None = None
    ) -> Reply:
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=90)
        try:
            connection.request("GET" if body is None else "POST", path, body, headers or {})
            response = connection.getresponse()
            return Reply(response.status, response.headers, response.read())
        finally:
            connection.close()

    def api(self, token: str, path: str, body: Any = None) -> Reply:
        """A POST if there is a body."""
        headers = {"Authorization": f"Bearer {token}", "Content-Type": "application/json"}
        content = None if body is None else json.dumps(body).encode()
        return self.request(f"/api/v1/{path}", content, headers)
