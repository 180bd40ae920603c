"""A game on this site or an uploaded record, read alike: step by step.

Step n is the position after the record's n-th action. Undone moves have no step.
"""

from abc import ABC, abstractmethod
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from datetime import datetime
from functools import cached_property, lru_cache
from typing import NamedTuple

from django.db.models import Q

from games.engine.board_format import read_board
from games.engine.events import Event
from games.engine.position import fold
from games.engine.records import Record, replay
from games.engine.rules import read_rules
from games.engine.setup import new_game
from games.engine.state import State
from games.models import Actor, UploadedRecord
from games.models.uploads import STEPS_A_PART
from games.store.boards import start_of
from games.store.log import position_at, standing_actions
from games.store.table import Table


class Outline(NamedTuple):
    length: int
    turns: list[int]  # the steps at which one is about to begin
    rounds: list[int]
    battles: list[int]


class Entry(NamedTuple):
    step: int
    actor: str
    at: datetime | None
    events: list[Event]
    before: State
    after: State


class Log(ABC):
    def __init__(self, names: Sequence[str], start: State) -> None:
        self.names = names
        self.start = start

    @cached_property
    def outline(self) -> Outline:
        return self._read_outline()

    def walk(self, first: int = 1, last: int | None = None) -> Iterator[Entry]:
        """Steps `first` to `last`, as far as there are any, at a cost that ignores the rest."""
        length = self.outline.length
        first, last = max(first, 1), length if last is None else min(last, length)
        return self._walk(first, last) if first <= last else iter(())

    @abstractmethod
    def _read_outline(self) -> Outline: ...

    @abstractmethod
    def _walk(self, first: int, last: int) -> Iterator[Entry]: ...


class GameLog(Log):
    """Folds the stored changes, so it runs no rule."""

    def __init__(self, table: Table) -> None:
        super().__init__(table.names, start_of(table.game))
        self._game = table.game

    def seq_of(self, step: int) -> int:
        return self._rows[step - 1][0] if step else 0

    def step_of(self, seq: int) -> int:
        return bisect_right(self._rows, seq, key=lambda row: row[0])

    @cached_property
    def _rows(self) -> list[tuple[int, bool, bool, bool]]:
        rows = standing_actions(self._game).annotate(
            begins_turn=Q(changes__has_any_keys=["seat", "round"]),
            begins_round=Q(changes__has_key="round"),
            is_battle=Q(request__do="attack"),
        )
        return list(rows.values_list("seq", "begins_turn", "begins_round", "is_battle"))

    def _read_outline(self) -> Outline:
        turns, rounds, battles = (
            [step for step, row in enumerate(self._rows, start=1) if row[column]]
            for column in (1, 2, 3)
        )
        return Outline(len(self._rows), turns, rounds, battles)

    def _walk(self, first: int, last: int) -> Iterator[Entry]:
        state = position_at(self._game, self.seq_of(first - 1))
        rows = (
            standing_actions(self._game)
            .filter(seq__range=(self.seq_of(first), self.seq_of(last)))
            .values_list("actor", "at", "events", "changes")
        )
        for step, (actor, at, events, changes) in enumerate(rows, start=first):
            before, state = state, fold(state, changes)
            yield Entry(step, actor, at, events, before, state)


class UploadLog(Log):
    def __init__(self, upload: UploadedRecord) -> None:
        super().__init__(upload.players, _start_of_upload(upload))
        self._upload = upload

    def _read_outline(self) -> Outline:
        return Outline(**self._upload.outline)

    def _walk(self, first: int, last: int) -> Iterator[Entry]:
        numbers = (first - 1) // STEPS_A_PART, (last - 1) // STEPS_A_PART
        for part in self._upload.parts.filter(number__range=numbers).order_by("number"):
            state, skipped = fold(self.start, part.snapshot), part.number * STEPS_A_PART
            played = replay(Record(tuple(self.names), state, part.actions[: last - skipped]))
            for index, made in enumerate(played):
                before, state = state, made.state
                if (step := skipped + index + 1) >= first:
                    actor = part.actions[index].get("by", Actor.PLAYER)
                    yield Entry(step, actor, None, made.events, before, state)


@lru_cache(maxsize=32)
def _start_of_upload(upload: UploadedRecord) -> State:
    """Cached, since pictures are cached by the identity of their Board."""
    rules = read_rules(upload.house_rules, upload.rules_version)
    return new_game(read_board(upload.map), len(upload.players), rules)
