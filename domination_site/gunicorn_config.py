"""Configures `gunicorn --config python:domination_site.gunicorn_config`."""

import socket as _socket
from typing import Any as _Any

from domination_site import settings as _settings

wsgi_app = "domination_site.asgi:application"
preload_app = True  # workers share memory, and one that dies is replaced at once
worker_class = "asgi"
asgi_lifespan = "off"
workers = _settings.WEB_CONCURRENCY
keepalive = 130  # Caddy keeps its own for 120 s, and must never meet a closed one
graceful_timeout = 5
control_socket_disable = True  # it would be written to the home folder
loglevel = "warning"


def when_ready(server: _Any) -> None:
    from domination_site.backups.nightly import start_process  # only now is Django set up

    start_process(server.LISTENERS)


def post_worker_init(worker: _Any) -> None:
    from games.staff.alarms.watch import start_watching  # only now is Django set up

    start_watching()
    # The worker waits for ever for a connection's first request, even from a phone that has gone.
    for listener in worker.sockets:
        listener.setsockopt(_socket.SOL_SOCKET, _socket.SO_KEEPALIVE, 1)
    worker.holding = worker.loop.create_task(worker.asgi.run_in(worker))
