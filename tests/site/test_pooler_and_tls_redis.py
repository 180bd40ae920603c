"""PostgreSQL through real PgBouncer, and real Redis over TLS."""

import psycopg
import pytest

from domination_site import environment
from domination_site.cache import RedisOrFileCache
from tests.support.api_game import ApiGame
from tests.support.following import address_of, follower
from tests.support.go_betweens import pgbouncer, tls_redis
from tests.support.programs import wait_for

READ_IN_PIECES = """
from django.contrib.auth.models import Permission
assert len(list(Permission.objects.iterator(2))) == Permission.objects.count() > 2
"""
REACH_REDIS = """
from django.core.cache import cache
from domination_site.celery import app
cache.redis.set("reached", 1)
app.connection().connect()
"""
SHOW_TIMEOUT = """
from django.db import connection
print(*connection.cursor().execute("SHOW idle_in_transaction_session_timeout").fetchone())
"""


def play_against_a_bot(site):
    game = ApiGame(site, site.make_players("ann"), bots=["easy"])
    while "by=bot" not in site.log:
        wait_for(lambda: game.look()["legal_actions"], "the bot to move")
        game.play(1)
    return game


def test_the_site_migrates_and_runs_through_pgbouncer(postgres, new_site, tmp_path):
    direct = postgres.new_database()
    with pgbouncer(tmp_path, postgres.port, "transaction") as port:  # the mode that allows least
        url = direct.replace(f":{postgres.port}/", f":{port}/")
        site, twin = (new_site(DATABASE_URL=url, WEB_CONCURRENCY="1").prepare() for _ in range(2))
        # Two that start together must not both migrate.
        twin.spawn("serve", [*twin.command, "serve", "--only", "web", "--port", str(twin.port)])
        site.start()
        twin.wait_until_healthy()
        with psycopg.connect(direct) as connection:
            locks = "SELECT 1 FROM pg_locks WHERE locktype = 'advisory' AND objid = %s"
            assert not connection.execute(locks, [0xD0_11_A7]).fetchall()
        game = play_against_a_bot(site)
        wait_for(lambda: game.look()["legal_actions"], "the bot to move")
        page = follower(site, address_of(site, game.id)).hold()
        before = page.values
        game.play(1)
        assert page.answer()["values"] != before
        site.shell(READ_IN_PIECES)
        assert "Saved" in site.manage("backup", tmp_path / "backup.gz")
        assert "Traceback" not in site.log + twin.log


def test_a_transaction_left_open_is_still_ended(postgres, new_site):
    assert new_site(DATABASE_URL=postgres.new_database()).shell(SHOW_TIMEOUT).strip() == "5min"


def test_celery_runs_with_pooled_sessions_and_the_caches_tls_url(postgres, new_site, tmp_path):
    with (
        pgbouncer(tmp_path, postgres.port, "session") as pool_port,
        tls_redis(tmp_path) as (port, certificate),
    ):
        pooled = postgres.migrated_database().replace(f":{postgres.port}/", f":{pool_port}/")
        url = f"rediss://localhost:{port}/0?ssl_cert_reqs=CERT_REQUIRED&ssl_ca_certs={certificate}"
        site = new_site(DATABASE_URL=pooled, REDIS_URL=url, WEB_CONCURRENCY="1").start()
        play_against_a_bot(site)
        site.shell(READ_IN_PIECES + REACH_REDIS)
        assert "Saved" in site.manage("backup", tmp_path / "backup.gz")
        assert "Redis" not in site.log
        assert "Traceback" not in site.log


@pytest.mark.parametrize(
    ("host", "options", "trusted"),
    [
        ("localhost", "ssl_cert_reqs=CERT_REQUIRED", False),
        ("localhost", "ssl_cert_reqs=CERT_NONE", True),
        ("localhost", "ssl_cert_reqs=Required&ssl_ca_certs={}", True),
        ("127.0.0.1", "ssl_ca_certs={}&ssl_check_hostname=yes", False),
        ("127.0.0.1", "ssl_ca_certs={}&ssl_check_hostname=0", True),
    ],
)
def test_both_clients_trust_the_same_servers(monkeypatch, tmp_path, host, options, trusted):
    from kombu import Connection
    from redis import RedisError

    def connects(attempt):
        try:
            attempt()
        except RedisError as error:
            if "certificate verify failed" not in str(error):
                raise
            return False
        return True

    with tls_redis(tmp_path) as (port, certificate):
        monkeypatch.setenv("REDIS_URL", f"rediss://{host}:{port}/0?{options.format(certificate)}")
        url = environment.redis_url()
        cache = RedisOrFileCache(str(tmp_path / "cache"), {"REDIS": url})
        assert connects(lambda: cache.redis.set("key", 1)) == trusted
        with Connection(url) as broker:
            assert connects(broker.transport.establish_connection) == trusted
