"""Each fault lasts for its `with` block."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

import redis as redis_client

from tests.support.programs import wait_for
from tests.support.servers import Postgres, Redis
from tests.support.site import Site
from tests.support.smtp import Smtp


@dataclass
class Parts:
    site: Site
    postgres: Postgres
    redis: Redis
    smtp: Smtp

    def start(self, *names: str) -> None:
        for name in names:
            role = name.split()[0]
            serve = [*self.site.command, "serve", "--only", role, "--port", str(self.site.port)]
            self.site.spawn(name, serve)


@contextmanager
def kill_web(parts: Parts) -> Iterator[None]:
    parts.site.kill("web")
    parts.start("web")
    yield


@contextmanager
def kill_worker_and_beat(parts: Parts) -> Iterator[None]:
    parts.site.kill("worker")
    parts.site.kill("beat 1")
    parts.start("worker", "beat 1")
    yield


@contextmanager
def crash_postgresql(parts: Parts) -> Iterator[None]:
    parts.postgres.stop()
    parts.postgres.start()
    yield


@contextmanager
def stop_redis(parts: Parts) -> Iterator[None]:
    parts.redis.stop()
    yield
    parts.redis.start()


@contextmanager
def flush_redis(parts: Parts) -> Iterator[None]:
    with redis_client.Redis.from_url(parts.redis.url) as client:
        client.flushall()
    yield


@contextmanager
def hang_smtp_and_kill_the_sender(parts: Parts) -> Iterator[None]:
    hung, parts.smtp.hanging = parts.smtp.hung, True
    yield
    wait_for(lambda: parts.smtp.hung > hung, "a sender to hang")
    parts.site.kill("worker")
    parts.smtp.hanging = False
    parts.start("worker")


FAULTS = (
    kill_web,
    kill_worker_and_beat,
    crash_postgresql,
    stop_redis,
    flush_redis,
    hang_smtp_and_kill_the_sender,
)
