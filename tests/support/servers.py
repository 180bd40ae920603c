"""Throwaway PostgreSQL and Redis servers on loopback."""

import itertools
import os
import pwd
import shutil
import signal
import subprocess
import tempfile
from functools import cached_property
from pathlib import Path
from typing import Any, Self

import psycopg

from domination_site.supervisor import end_with_parent
from tests.support import prepared
from tests.support.programs import free_port, is_listening, require, wait_for


class Postgres:
    def __init__(self, *, durable: bool = False) -> None:
        self.programs = require("initdb").resolve().parent
        self.port = free_port()
        self._durable = durable
        self._numbers = itertools.count(1)

    def __enter__(self) -> Self:
        self._folder = Path(tempfile.mkdtemp(prefix="domination-postgres-"))
        self._run_as: dict[str, Any] = {"cwd": self._folder}
        if os.geteuid() == 0:  # PostgreSQL refuses to run as root
            nobody = pwd.getpwnam("nobody")
            os.chown(self._folder, nobody.pw_uid, nobody.pw_gid)
            self._run_as |= {"user": nobody.pw_uid, "group": nobody.pw_gid, "extra_groups": []}
        options = ["-U", "postgres", "-A", "trust", "-E", "UTF8", "--locale=C.UTF-8", "--no-sync"]
        initdb = [self.programs / "initdb", "-D", "data", *options]
        subprocess.run(initdb, check=True, stdout=subprocess.DEVNULL, **self._run_as)
        self.start()
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()
        shutil.rmtree(self._folder)

    def start(self) -> None:
        options = ["-h", "127.0.0.1", "-p", str(self.port), "-k", ""]
        if not self._durable:
            options.append("-F")
        with (self._folder / "log").open("a") as log:
            command = [self.programs / "postgres", "-D", "data", *options]
            self.process = subprocess.Popen(
                command, stdout=log, stderr=log, preexec_fn=end_with_parent, **self._run_as
            )
        wait_for(self._answers, "PostgreSQL to start")

    def stop(self) -> None:
        """As in a crash: no checkpoint, and recovery from the log at the next start."""
        self.process.send_signal(signal.SIGQUIT)
        self.process.wait()

    def _answers(self) -> bool:
        if self.process.poll() is not None:
            raise RuntimeError((self._folder / "log").read_text())
        try:
            psycopg.connect(self.url()).close()
        except psycopg.OperationalError:
            return False
        return True

    def url(self, database: str = "postgres") -> str:
        return f"postgresql://postgres@127.0.0.1:{self.port}/{database}"

    def new_database(self, template: str = "template1") -> str:
        """Make a database, empty by default, and return its URL."""
        name = f"site_{next(self._numbers)}"
        with psycopg.connect(self.url(), autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name} TEMPLATE {template}")
        return self.url(name)

    def migrated_database(self) -> str:
        """Make a database with the site's tables, and return its URL."""
        return self.new_database(self._migrated_template)

    @cached_property
    def _migrated_template(self) -> str:
        url = self.new_database()
        with psycopg.connect(url) as connection:
            connection.execute(prepared.migrated_postgresql(self))
        return url.rpartition("/")[2]


class Redis:
    def __init__(self) -> None:
        self._program = require("redis-server")
        self.port = free_port()
        self.url = f"redis://127.0.0.1:{self.port}/0"

    def __enter__(self) -> Self:
        self.start()
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()

    def start(self) -> None:
        """It keeps nothing on disk, so it starts empty."""
        options = ["--bind", "127.0.0.1", "--port", str(self.port), "--save", ""]
        options += ["--dbfilename", f"domination-{self.port}.rdb", "--dir", tempfile.gettempdir()]
        self.process = subprocess.Popen(
            [self._program, *options], stdout=subprocess.DEVNULL, preexec_fn=end_with_parent
        )
        wait_for(lambda: is_listening(self.port), "Redis to start")

    def stop(self) -> None:
        self.process.kill()
        self.process.wait()
