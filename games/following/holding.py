"""Holds open pages' questions until there is news, with no thread or database connection each.

One task reads all that its process's pages watch. So a move has nobody to tell, and processes
need nothing between them but the database and the cache.
"""

import asyncio
import logging
import random
import time
from collections.abc import Awaitable, Callable, Collection
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field

from django.db import connection

from games.following.questions import Question, answer, note_presence
from games.following.watched import KINDS

logger = logging.getLogger(__name__)

LOOK_EVERY_SECONDS = 0.2
HOLD_SECONDS = 50  # nginx gives up after 60
_PAUSE_WHEN_FULL = 10
_PAUSE_WHEN_STOPPING = 2

Values = dict[str, dict[str, str]]  # by kind, and then by name


@dataclass(eq=False)
class _Asker:
    question: Question
    values: dict[str, str] | None = None  # None until they are read, or if that fails
    done: asyncio.Future[None] = field(default_factory=asyncio.Future)

    def release(self, *_: object) -> None:
        if not self.done.done():
            self.done.set_result(None)


class Holder:
    def __init__(self, most: int) -> None:
        self._most = most
        self._askers: set[_Asker] = set()
        self._new: list[_Asker] = []
        self._watchers: dict[str, dict[str, set[_Asker]]] = {kind: {} for kind in KINDS}
        self._known: Values = {kind: {} for kind in KINDS}
        self._read_at = dict.fromkeys(KINDS, 0.0)
        self._thread = ThreadPoolExecutor(1, "holder")
        self._is_stopping = False

    async def ask(
        self, question: Question, hung_up: Callable[[], Awaitable[object]]
    ) -> dict[str, object] | None:
        """The answer, or None if it can't be found out."""
        is_full = len(self._askers) >= self._most
        asker = _Asker(question._replace(may_wait=False) if is_full else question)
        self._askers.add(asker)
        self._new.append(asker)
        # Uneven, so that pages that came back together after a restart drift apart.
        seconds = HOLD_SECONDS * random.uniform(0.9, 1)
        timer = asyncio.get_running_loop().call_later(seconds, asker.release)
        listening = asyncio.ensure_future(hung_up())
        listening.add_done_callback(asker.release)
        try:
            await asker.done
        finally:
            timer.cancel()
            listening.cancel()
            self._forget(asker)
        pause = _PAUSE_WHEN_FULL if is_full else _PAUSE_WHEN_STOPPING if self._is_stopping else 0
        return None if asker.values is None else answer(asker.values, pause)

    def _forget(self, asker: _Asker) -> None:
        self._askers.remove(asker)
        for kind, name in asker.question.names.items():
            watchers = self._watchers[kind].get(name, set())
            watchers.discard(asker)
            if not watchers:
                self._watchers[kind].pop(name, None)

    def stop(self) -> None:
        """Answers every question, and holds no more."""
        self._is_stopping = True
        for asker in self._askers:
            if asker.values is not None:
                asker.release()

    async def run(self) -> None:
        while True:
            await asyncio.sleep(LOOK_EVERY_SECONDS)
            await self.look()

    async def look(self) -> None:
        """Reads what is due and what is newly asked about, and releases those who have news."""
        new, self._new = self._new, []
        if not (new or self._askers):
            return
        names: dict[str, Collection[str]] = {}
        for kind, watchers in self._watchers.items():
            asking = [each for each in new if kind in each.question.names and each in self._askers]
            for asker in asking:
                watchers.setdefault(asker.question.names[kind], set()).add(asker)
            names[kind] = {asker.question.names[kind] for asker in asking}
            if time.monotonic() >= self._read_at[kind] + KINDS[kind].every_seconds:
                names[kind], self._read_at[kind] = list(watchers), time.monotonic()
            elif KINDS[kind].is_urgent:
                attended = (each.question.names for each in self._askers if each.question.is_here)
                names[kind] = {*names[kind], *(each[kind] for each in attended if kind in each)}
        try:
            found = await asyncio.get_running_loop().run_in_executor(
                self._thread, _read, [each.question for each in new], names
            )
        except Exception as error:
            logger.warning("Open pages can't be told of changes: %r", error)
            for asker in self._askers:
                asker.values = None
                asker.release()
            return
        for asker in self._take_in(found).union(new):
            if not asker.done.done():
                self._check(asker)

    def _take_in(self, found: Values) -> set[_Asker]:
        """Gives those who watch a value that has changed."""
        touched: set[_Asker] = set()
        for kind, values in found.items():
            known, watchers = self._known[kind], self._watchers[kind]
            for name, value in values.items():
                if known.get(name) != value:
                    known[name] = value
                    touched.update(watchers.get(name, ()))
            if len(known) > 2 * len(watchers):
                self._known[kind] = {name: known[name] for name in watchers.keys() & known.keys()}
        return touched

    def _check(self, asker: _Asker) -> None:
        question = asker.question
        asker.values = {kind: self._known[kind][name] for kind, name in question.names.items()}
        if asker.values != question.seen or not question.may_wait or self._is_stopping:
            asker.release()


def _read(new: list[Question], names: dict[str, Collection[str]]) -> Values:
    try:
        note_presence(new, HOLD_SECONDS)
        return {kind: KINDS[kind].read(each) for kind, each in names.items() if each}
    except Exception:
        connection.close()  # the next look connects again
        raise
