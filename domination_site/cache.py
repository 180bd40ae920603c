"""Provides a cache that processes share, and that still works when Redis is down.

It holds the answers to forms that may be sent twice, and allauth's counts of failed sign-ins.
"""

import json
import logging
import os
import pickle
import sqlite3
import time
from collections.abc import Iterable
from typing import Any, ClassVar

from django.core.cache.backends.base import DEFAULT_TIMEOUT, BaseCache
from django.core.cache.backends.redis import RedisCache

from domination_site.data_folder import FolderMakingConnection

logger = logging.getLogger(__name__)

_SET_UP = """
    PRAGMA journal_mode=WAL;
    PRAGMA synchronous=NORMAL;
    CREATE TABLE IF NOT EXISTS entry (key TEXT PRIMARY KEY, value, expires REAL) WITHOUT ROWID;
"""
_PUT = """
    INSERT INTO entry VALUES (:key, :value, :expires)
    ON CONFLICT (key) DO UPDATE SET value = :value, expires = :expires
"""
_PURGE_EVERY_SECONDS = 3600
_LIVE = "key = :key AND expires > :now"


class FileCache(BaseCache):
    """A cache in an SQLite file, so that of several processes only one can `add` a key.

    That is what makes a form that is sent twice act once. Django's file cache looks and then
    writes, so both would act. Its database cache would have each form wait for the write lock of
    a site on SQLite.
    """

    def __init__(self, location: str, params: dict[str, Any]) -> None:
        super().__init__(params)
        self._location = location
        self._connections: dict[int, sqlite3.Connection] = {}  # by process: none may cross a fork
        self._purge_at = 0.0

    def _connect(self) -> sqlite3.Connection:
        connection = FolderMakingConnection(
            self._location, timeout=10, isolation_level=None, check_same_thread=False
        )
        # Turning WAL on in a new file does not wait for another process that is doing the same.
        for _ in range(100):
            try:
                return connection.executescript(_SET_UP).connection
            except sqlite3.OperationalError:
                time.sleep(0.01)
        return connection.executescript(_SET_UP).connection

    def _run(self, sql: str, key: str, version: int | None, **values: Any) -> sqlite3.Cursor:
        if (process := os.getpid()) not in self._connections:
            self._connections[process] = self._connect()
        values |= {"key": self.make_key(key, version), "now": time.time()}
        return self._connections[process].execute(sql, values)

    def _expiry(self, timeout: Any) -> float:
        expires = self.get_backend_timeout(timeout)
        return float("inf") if expires is None else expires

    def _put(self, sql: str, key: str, value: Any, timeout: Any, version: int | None) -> bool:
        # By the clock, so that a quiet site keeps no network addresses that have run out.
        if time.time() >= self._purge_at:
            self._purge_at = time.time() + _PURGE_EVERY_SECONDS
            self._run("DELETE FROM entry WHERE expires <= :now", key, version)
        stored = value if type(value) is int and value.bit_length() < 63 else pickle.dumps(value)
        return bool(
            self._run(sql, key, version, value=stored, expires=self._expiry(timeout)).rowcount
        )

    def add(
        self, key: str, value: Any, timeout: Any = DEFAULT_TIMEOUT, version: Any = None
    ) -> bool:
        return self._put(f"{_PUT} WHERE expires <= :now", key, value, timeout, version)

    def set(
        self, key: str, value: Any, timeout: Any = DEFAULT_TIMEOUT, version: Any = None
    ) -> None:
        self._put(_PUT, key, value, timeout, version)

    def get(self, key: str, default: Any = None, version: Any = None) -> Any:
        return self.get_many([key], version).get(key, default)

    def get_many(self, keys: Iterable[str], version: Any = None) -> dict[str, Any]:
        asked = {self.make_key(key, version): key for key in keys}
        listed = "key IN (SELECT value FROM json_each(:keys))"
        sql = f"SELECT key, value FROM entry WHERE {listed} AND expires > :now"
        rows = self._run(sql, "", version, keys=json.dumps(list(asked))).fetchall()
        return {
            asked[key]: each if isinstance(each, int) else pickle.loads(each) for key, each in rows
        }

    def incr(self, key: str, delta: int = 1, version: Any = None) -> int:
        # Without RETURNING, so that a site on PostgreSQL can do with an old SQLite.
        swap = f"UPDATE entry SET value = :new WHERE {_LIVE} AND value = :old"
        while rows := self._run(f"SELECT value FROM entry WHERE {_LIVE}", key, version).fetchall():
            old = rows[0][0]
            if self._run(swap, key, version, old=old, new=old + delta).rowcount:
                return int(old + delta)
        raise ValueError(f"Key {key!r} not found")

    def touch(self, key: str, timeout: Any = DEFAULT_TIMEOUT, version: Any = None) -> bool:
        sql = f"UPDATE entry SET expires = :expires WHERE {_LIVE}"
        return bool(self._run(sql, key, version, expires=self._expiry(timeout)).rowcount)

    def delete(self, key: str, version: Any = None) -> bool:
        return bool(self._run(f"DELETE FROM entry WHERE {_LIVE}", key, version).rowcount)

    def clear(self) -> None:
        self._run("DELETE FROM entry", "", None)


def _on_redis_or_file(method: str) -> Any:
    def call(self: "RedisOrFileCache", *args: Any, **kwargs: Any) -> Any:
        from redis import RedisError  # slow to import, and most commands never need it

        if time.monotonic() >= RedisOrFileCache.retry_at:
            try:
                return getattr(self.redis, method)(*args, **kwargs)
            except RedisError as error:
                logger.warning("Redis failed, so this host uses its own cache: %s", error)
                RedisOrFileCache.retry_at = time.monotonic() + RedisOrFileCache.REST_SECONDS
        return getattr(self.file, method)(*args, **kwargs)

    return call


class RedisOrFileCache(BaseCache):
    """Uses Redis, or the file for a while after Redis fails, so that few requests wait."""

    REST_SECONDS = 10
    retry_at: ClassVar[float] = 0

    def __init__(self, location: str, params: dict[str, Any]) -> None:
        super().__init__(params)
        timeouts = {"socket_connect_timeout": 1, "socket_timeout": 1}
        self.redis = RedisCache(params["REDIS"], params | {"OPTIONS": timeouts})
        self.file = FileCache(location, params)

    add = _on_redis_or_file("add")
    set = _on_redis_or_file("set")
    get = _on_redis_or_file("get")
    get_many = _on_redis_or_file("get_many")
    incr = _on_redis_or_file("incr")
    touch = _on_redis_or_file("touch")
    delete = _on_redis_or_file("delete")
    clear = _on_redis_or_file("clear")
