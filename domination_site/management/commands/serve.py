"""`serve`: runs the whole site."""

import os
import runpy
import signal
import socket
import sys
from typing import Any, NoReturn

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.db import connections

from domination_site import start_up
from domination_site.cli import add_serve_arguments
from domination_site.environment import require_redis, require_way_for_mail
from domination_site.supervisor import Supervisor
from games.notices.push.keys import site_key

_CELERY = ["celery", "--quiet", "-A", "domination_site"]
_MODULES = {
    "worker": [*_CELERY, "worker", "--without-gossip", "--without-mingle", "--without-heartbeat"],
    "beat": [*_CELERY, "beat"],
    "sweeper": ["domination_site", "sweep"],
}


class Command(BaseCommand):
    help = "Run the whole site: migrate, serve pages, send mail and sweep clocks."
    requires_system_checks = []  # they import every view, which only the web process needs

    def add_arguments(self, parser: CommandParser) -> None:
        add_serve_arguments(parser)

    def handle(self, *args: Any, host: str, port: int, only: str | None, **options: Any) -> None:
        for stop in (signal.SIGTERM, signal.SIGINT):
            signal.signal(stop, lambda *_: sys.exit(0))
        require_way_for_mail()
        start_up.check_data_folder()
        start_up.check_mail_folder()
        # The processes started from here must run this very code, even if it is not installed.
        paths = [str(settings.PACKAGE_DIR.parent), os.getenv("PYTHONPATH")]
        os.environ["PYTHONPATH"] = os.pathsep.join(filter(None, paths))
        if only in ("worker", "beat"):
            require_redis()
            start_up.wait_for_migrations()
            _become(_command(only))

        listener = _bind(host, port)
        self.check()
        start_up.migrate()
        site_key()
        start_up.collect_static_files()
        connections.close_all()
        # The socket outlives a web process that dies, so requests wait for the next one.
        listener.listen(2048)
        self._announce()
        if only:
            _serve_pages(listener)
            return
        background = ["worker", "beat"] if settings.REDIS_URL else ["sweeper"]
        others = {name: _command(name) for name in background}
        Supervisor({"web": lambda: _serve_pages(listener), **others}, listener).run()

    def _announce(self) -> None:
        self.stdout.write(f"Domination is at {settings.SITE_URL}/")
        self.stdout.write(f"Its data folder is {settings.DATA_DIR}")
        if folder := getattr(settings, "EMAIL_FILE_PATH", None):
            self.stdout.write(f"EMAIL_URL names no mail server, so mail is kept in {folder}")
        self.stdout.flush()


def _serve_pages(listener: socket.socket) -> None:
    """Runs gunicorn in this process: a new Python would import the whole site a second time."""
    config = "python:domination_site.gunicorn_config"
    sys.argv = ["gunicorn", "--config", config, "--bind", f"fd://{listener.detach()}"]
    runpy.run_module("gunicorn", run_name="__main__")


def _command(process: str) -> list[str]:
    # -P: a folder called `games` where the site is started must not shadow the installed one.
    return [sys.executable, "-P", "-m", *_MODULES[process]]


def _become(command: list[str]) -> NoReturn:
    connections.close_all()
    os.execv(command[0], command)


def _bind(host: str, port: int) -> socket.socket:
    listener = socket.socket(socket.AF_INET6 if ":" in host else socket.AF_INET)
    listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
    try:
        listener.bind((host, port))
    except OSError as error:
        raise CommandError(
            f"Cannot listen on {host}:{port}: {error.strerror}. Choose another --port or --host."
        ) from error
    return listener
