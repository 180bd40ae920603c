"""Configures `gunicorn --config python:domination_site.gunicorn_config`."""

from domination_site import settings as _settings

wsgi_app = "domination_site.wsgi:application"
preload_app = True  # workers share memory, and one that dies is replaced at once
worker_class = "gthread"
workers = _settings.WEB_CONCURRENCY
threads = 6  # each keeps a database connection
keepalive = 130  # Caddy keeps its own for 120 s, and must never meet a closed one
graceful_timeout = 5
control_socket_disable = True  # it would be written to the home folder
loglevel = "warning"
