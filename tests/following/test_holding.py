"""Questions are held until there is news. The tests take each look themselves."""

import asyncio
import functools
from concurrent.futures import ThreadPoolExecutor

import pytest

from games.following import holding
from games.following.questions import Question
from games.following.watched import KINDS, Kind


@pytest.fixture
def world(monkeypatch):
    """The values of a shared kind and a private one, and the names that were read."""
    values = {"reads": [], "g": "1", "red": "0", "blue": "0"}

    def read(names):
        values["reads"].append(sorted(names))
        return {name: values[name] for name in names}

    monkeypatch.setitem(KINDS, "game", Kind(read, 0))
    monkeypatch.setitem(KINDS, "private", Kind(read, 0))
    return values


def in_a_loop(test):
    @functools.wraps(test)
    def run(**fixtures):
        with ThreadPoolExecutor(1) as thread:  # Playwright may have a loop in this one
            thread.submit(asyncio.run, test(**fixtures)).result()

    return run


def ask(holder, seat, hung_up=None):
    question = Question({"game": "g", "private": seat}, {"game": "1", "private": "0"}, True, None)
    return asyncio.create_task(holder.ask(question, (hung_up or asyncio.Event()).wait))


async def look(holder):
    await asyncio.sleep(0)  # lets new questions arrive
    await holder.look()
    for _ in range(5):  # and answers leave
        await asyncio.sleep(0)


@in_a_loop
async def test_a_private_value_wakes_one_page_and_a_shared_one_all(world):
    holder = holding.Holder(most=9)
    red, blue, again = ask(holder, "red"), ask(holder, "blue"), ask(holder, "blue")
    await look(holder)
    assert world["reads"] == [["g"], ["blue", "red"]]
    assert not red.done()
    world["red"] = "1"
    await look(holder)
    assert red.result()["values"] == {"game": "1", "private": "1"}
    assert not blue.done()
    world["g"] = "2"
    await look(holder)
    assert blue.result()["values"] == again.result()["values"] == {"game": "2", "private": "0"}
    late = ask(holder, "blue")
    await look(holder)
    assert late.result()["values"]["game"] == "2"


@in_a_loop
async def test_a_page_that_someone_is_at_hears_first(world, monkeypatch):
    monkeypatch.setitem(KINDS, "game", KINDS["game"]._replace(every_seconds=60, is_urgent=True))
    holder, never = holding.Holder(most=9), asyncio.Event().wait
    left, watched = (
        asyncio.create_task(holder.ask(Question({"game": name}, {"game": "0"}, True, here), never))
        for name, here in [("red", None), ("blue", True)]
    )
    await look(holder)
    world.update(red="1", blue="1")
    await look(holder)
    assert (left.done(), watched.done()) == (False, True)


@in_a_loop
async def test_past_the_cap_a_page_is_told_to_pause_until_another_hangs_up(world):
    holder, hung_up = holding.Holder(most=1), asyncio.Event()
    red, blue = ask(holder, "red", hung_up), ask(holder, "blue")
    await look(holder)
    assert (red.done(), blue.result()["pause"]) == (False, 10_000)
    hung_up.set()
    await red
    world["reads"].clear()
    blue = ask(holder, "blue")
    await look(holder)
    assert (blue.done(), world["reads"]) == (False, [["g"], ["blue"]])


@in_a_loop
async def test_a_failed_read_is_passed_on_and_the_next_one_works(world):
    holder = holding.Holder(most=9)
    red = ask(holder, "red")
    await look(holder)
    del world["g"]
    await look(holder)
    assert red.result() is None
    world["g"] = "2"
    red = ask(holder, "red")
    await look(holder)
    assert red.result()["values"]["game"] == "2"


@in_a_loop
async def test_a_question_is_answered_before_a_proxy_gives_up(world, monkeypatch):
    loop, holder = asyncio.get_running_loop(), holding.Holder(most=9)
    red = ask(holder, "red")
    await look(holder)
    later = loop.time() + 55
    monkeypatch.setattr(loop, "time", lambda: later)
    await look(holder)
    assert red.result()["values"] == {"game": "1", "private": "0"}
