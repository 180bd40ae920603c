import multiprocessing
import signal

import pytest
import time_machine
from django.utils import timezone

from domination_site.cache import FileCache, RedisOrFileCache


@pytest.fixture
def cache(tmp_path):
    return FileCache(str(tmp_path / "new" / "cache.sqlite3"), {})


@pytest.fixture
def open_shared_cache(tmp_path, redis, monkeypatch):
    monkeypatch.setattr(RedisOrFileCache, "retry_at", 0)
    return lambda host: RedisOrFileCache(str(tmp_path / host), {"REDIS": redis.url})


@pytest.mark.parametrize("value", [0, -3, 2**70, True, None, "text", b"\x80", [1.5, 2.5]])
def test_a_value_comes_back_as_it_was(cache, value):
    cache.set("key", value)
    assert repr(cache.get("key", "missing")) == repr(value)


def test_an_entry_is_kept_until_it_expires(cache):
    with time_machine.travel(timezone.now(), tick=False) as clock:
        assert cache.add("key", 1, 10)
        cache.set("lasting", 1, None)
        clock.shift(9)
        assert not cache.add("key", 5, 10)
        assert cache.incr("key") == 2
        assert cache.touch("key", 2)
        clock.shift(3)
        assert cache.get("key") is None
        with pytest.raises(ValueError, match="not found"):
            cache.incr("key")
        assert cache.add("key", 7)
        assert cache.delete("key")
        assert cache.get_many(["key", "lasting"]) == {"lasting": 1}


def test_processes_count_together(cache):
    def count():
        for _ in range(100):
            cache.add("visits", 0)
            cache.incr("visits")

    processes = [multiprocessing.get_context("fork").Process(target=count) for _ in range(4)]
    for process in processes:
        process.start()
    for process in processes:
        process.join()
    assert cache.get("visits") == 400


def test_hosts_share_redis_and_count_alone_while_it_is_down(open_shared_cache, redis):
    here, there = open_shared_cache("here"), open_shared_cache("there")
    here.set("tries", 1)
    assert there.incr("tries") == 2

    redis.stop()
    assert here.add("tries", 1)
    assert open_shared_cache("here").incr("tries") == 2
    assert there.get("tries") is None

    redis.start()
    RedisOrFileCache.retry_at = 0
    here.set("tries", 9)
    assert there.get("tries") == 9


def test_a_silent_redis_is_given_up_on(open_shared_cache, redis):
    cache = open_shared_cache("here")
    redis.process.send_signal(signal.SIGSTOP)
    cache.set("tries", 1)
    assert cache.file.get("tries") == 1


def test_of_processes_that_add_a_key_together_one_succeeds(cache):
    fork = multiprocessing.get_context("fork")
    gate, won = fork.Barrier(4), fork.SimpleQueue()

    def claim():
        gate.wait()
        won.put([key for key in range(100) if cache.add(f"form-{key}", 1)])

    processes = [fork.Process(target=claim) for _ in range(4)]
    for process in processes:
        process.start()
    for process in processes:
        process.join()
    assert [process.exitcode for process in processes] == [0] * 4
    assert sorted(key for _ in processes for key in won.get()) == list(range(100))
