"""Reads a game on this site or an uploaded record alike, step by step.

Step n is the position after the record's n-th action. Undone moves have no step.
"""

from abc import ABC, abstractmethod
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import datetime
from functools import cached_property, lru_cache
from itertools import chain, filterfalse
from typing import Any, NamedTuple

from django.db.models import Q

from games.engine.board_format import read_board
from games.engine.events import Event
from games.engine.position import fold
from games.engine.records import Record, replay
from games.engine.state import State
from games.history.records import RecordEnding, read_ending
from games.models import Action, Actor, Game, LogSummary, UploadedRecord
from games.models.uploads import STEPS_A_PART
from games.narration import Narrator
from games.store.boards import start_of, stored_start
from games.store.log import actions_not_undone, position_at, rows_not_undone
from games.store.narrators import narrator_of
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


class Index(NamedTuple):
    """Where a game's steps are in its log, and which begin a turn or a round or are battles."""

    seq: int  # the last entry that it covers
    seqs: list[int]  # of each step
    turns: list[int]  # steps, as in an Outline
    rounds: list[int]
    battles: list[int]

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> "Index":
        skipped = set(data["skipped"])
        seqs = list(filterfalse(skipped.__contains__, range(1, data["seq"] + 1)))
        return cls(data["seq"], seqs, data["turns"], data["rounds"], data["battles"])

    def to_json(self) -> dict[str, Any]:
        data = self._asdict()
        return {"skipped": sorted(set(range(1, self.seq + 1)).difference(data.pop("seqs"))), **data}

    def upto(self, seq: int) -> "Index":
        steps = bisect_right(self.seqs, seq)
        marks = (each[: bisect_right(each, steps)] for each in self[2:])
        return Index(min(seq, self.seq), self.seqs[:steps], *marks)

    def extended(self, game: Game, upto: int) -> "Index":
        """Gives this index with the game's log added as far as entry `upto`."""
        if upto == self.seq:
            return self
        rows = actions_not_undone(game).annotate(
            begins_turn=Q(changes__has_any_keys=["seat", "round"]),
            begins_round=Q(changes__has_key="round"),
            is_battle=Q(request__do="attack"),
        )
        columns = "seq", "begins_turn", "begins_round", "is_battle"
        found = list(rows.filter(seq__gt=self.seq, seq__lte=upto).values_list(*columns))
        turns, rounds, battles = (
            known + [step for step, row in enumerate(found, len(self.seqs) + 1) if row[column]]
            for column, known in enumerate(self[2:], start=1)
        )
        return Index(upto, self.seqs + [row[0] for row in found], turns, rounds, battles)


class Log(ABC):
    def __init__(self, names: Sequence[str], start: State) -> None:
        self.names = names
        self.start = start
        self.narrator = Narrator(start.board, names)

    @cached_property
    def outline(self) -> Outline:
        return self._read_outline()

    @property
    def owner(self) -> dict[str, Any]:
        """The fields that name its LogSummary, if it can have one."""
        return {}

    @cached_property
    def summary(self) -> LogSummary | None:
        return LogSummary.objects.filter(**self.owner).first() if self.owner else None

    @property
    def is_complete(self) -> bool:
        """Whether no step can be added."""
        return True

    @property
    def settled(self) -> int:
        """Counts the steps that no undo can take back."""
        return self.outline.length

    def walk(self, first: int = 1, last: int | None = None) -> Iterator[Entry]:
        """Yields steps `first` to `last`, as far as there are any, without reading the others."""
        length = self.outline.length
        first, last = max(first, 1), length if last is None else min(last, length)
        return self._walk(first, last) if first <= last else iter(())

    def events_in(self, spans: Sequence[range]) -> list[list[Event]]:
        """Gives the events of each run of steps."""
        walks = (self.walk(span.start, span.stop - 1) for span in spans)
        return [[event for entry in walk for event in entry.events] for walk in walks]

    def record(self) -> Record:
        return Record(tuple(self.names), self.start, self._actions())

    def _actions(self) -> list[dict[str, Any]]:
        raise NotImplementedError

    @abstractmethod
    def _read_outline(self) -> Outline: ...

    @abstractmethod
    def _walk(self, first: int, last: int) -> Iterator[Entry]: ...


class GameLog(Log):
    """The log of a game on this site. It folds the stored changes, so it runs no rule."""

    def __init__(self, table: Table) -> None:
        super().__init__(table.names, start_of(table.game))
        self.table, self._game = table, table.game
        if table.has_started:
            narrator = narrator_of(table)
            by_step = [(self.step_of(seq), seat, name) for seq, seat, name in narrator.predecessors]
            self.narrator = replace(narrator, predecessors=by_step)

    @property
    def owner(self) -> dict[str, Any]:
        return {"game": self._game}

    @property
    def is_complete(self) -> bool:
        return self._game.is_over

    @property
    def settled(self) -> int:
        return self.step_of(self._game.seq - self.unsettled)

    @property
    def unindexed(self) -> int:
        """How many entries the outline has to read, for want of a stored index."""
        return self._game.seq - self._stored_index.seq

    @property
    def unsettled(self) -> int:
        """How many entries an undo could still reach."""
        return 0 if self._game.is_over else self._game.seq - self._game.turn_seq

    def seq_of(self, step: int) -> int:
        return self._index.seqs[step - 1] if step else 0

    def step_of(self, seq: int) -> int:
        return bisect_right(self._index.seqs, seq)

    def events_in(self, spans: Sequence[range]) -> list[list[Event]]:
        """Takes one query, since it needs no positions."""
        seqs = [self._index.seqs[span.start - 1 : span.stop - 1] for span in spans]
        rows = Action.objects.filter(game=self._game, seq__in=[*chain(*seqs)])
        events = dict(rows.values_list("seq", "events"))
        return [[event for seq in span for event in events[seq]] for span in seqs]

    def index_on(self, entries: int) -> dict[str, Any]:
        """Indexes up to so many more of those that no undo can take back. Gives what to store."""
        game, known = self._game, self._stored_index
        upto = min(known.seq + entries, game.seq - self.unsettled)
        self._stored_index = known.extended(game, max(upto, known.seq))
        return self._stored_index.to_json()

    @cached_property
    def _stored_index(self) -> Index:
        stored = self.summary and self.summary.index
        # Another request may have stored more of the log than this one's Table knows of.
        return Index.from_json(stored).upto(self._game.seq) if stored else Index(0, [], [], [], [])

    @cached_property
    def _index(self) -> Index:
        return self._stored_index.extended(self._game, self._game.seq)

    def _actions(self) -> list[dict[str, Any]]:
        return [request for (request,) in rows_not_undone(self._game, ["request"])]

    def _read_outline(self) -> Outline:
        index = self._index
        return Outline(len(index.seqs), index.turns, index.rounds, index.battles)

    def _walk(self, first: int, last: int) -> Iterator[Entry]:
        span = self.seq_of(first - 1), self.seq_of(last)
        state = position_at(self._game, span[0])
        rows = rows_not_undone(self._game, ("actor", "at", "events", "changes"), *span)
        for step, (actor, at, events, changes) in enumerate(rows, start=first):
            before, state = state, fold(state, changes)
            yield Entry(step, actor, at, events, before, state)


class UploadLog(Log):
    def __init__(self, upload: UploadedRecord) -> None:
        super().__init__(upload.names, start_of_upload(upload))
        self._upload = upload
        self.narrator = replace(self.narrator, **(upload.ending or self._fill_in_ending()))

    @property
    def owner(self) -> dict[str, Any]:
        return {"record": self._upload}

    def _actions(self) -> list[dict[str, Any]]:
        parts = self._upload.parts.order_by("number").values_list("actions", flat=True)
        return [action for part in parts for action in part]

    def _fill_in_ending(self) -> RecordEnding:
        """Works out an older upload's ending and stores it, since that reads every action."""
        winner = next((last.after.winner for last in self.walk(self.outline.length)), None)
        ending = read_ending({}, self._actions(), len(self.names), winner)
        UploadedRecord.objects.filter(pk=self._upload.pk).update(ending=ending)
        return ending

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
def start_of_upload(upload: UploadedRecord) -> State:
    """Gives an upload's first position.

    It is cached, since pictures are cached by the identity of their Board.
    """
    return stored_start(upload, read_board(upload.map), len(upload.players))
