"""Works out and stores a log's index and its review's notes, a bounded stretch at a time."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from typing import Any, NamedTuple, Self

from django.db import IntegrityError

from games.engine.outlook import expected_income
from games.engine.state import State
from games.history.logs import Entry, GameLog, Log
from games.history.luck import Luck, Tally, count_luck
from games.models import LogSummary
from languages.messages import Message

STRETCH = 1500  # steps that one request reads for the notes
_INDEX_STRETCH = 10_000  # entries that one request adds to a game's index
_WORTH_STORING = 1000  # more than a turn can have, so that the notes always catch up


class Measure(NamedTuple):
    title: Message
    subtitle: Message
    label: Message  # of its chart and table
    of: Callable[[State, int], float]


MEASURES = (
    Measure(
        Message("Islands"),
        Message("Islands held at the end of each round"),
        Message("Islands by round"),
        lambda state, seat: len(state.held_by(seat)),
    ),
    Measure(
        Message("Armies"),
        Message("Armies on the map at the end of each round"),
        Message("Armies by round"),
        lambda state, seat: sum(len(held.armies) for held in state.held_by(seat).values()),
    ),
    Measure(
        Message("Income"),
        Message("Cards that islands pay in an average round"),
        Message("Income by round"),
        lambda state, seat: round(sum(expected_income(state, seat).values()), 1),
    ),
)
_MOST_ROUNDS, _MOST_CONQUESTS = 240, 100


@dataclass
class _Sample:
    """Keeps every item until there are too many; then every second, every fourth and so on."""

    most: int
    items: list[Any] = field(default_factory=list)
    stride: int = 1
    offered: int = 0

    def offer(self, make: Callable[[], Any]) -> None:
        if self.offered % self.stride == 0:
            self.items.append(make())
        self.offered += 1
        if len(self.items) > self.most:
            self.items, self.stride = self.items[::2], self.stride * 2


@dataclass
class Notes:
    """What a review keeps of a log as it reads on.

    They stay small, hold no names, and are stored.
    """

    luck: list[Luck]
    steps: int = 0  # read so far
    round: int = 0  # in which the last of them was made
    rounds: _Sample = field(default_factory=lambda: _Sample(_MOST_ROUNDS))
    # A moment is its step, round, actor and events.
    conquests: _Sample = field(default_factory=lambda: _Sample(_MOST_CONQUESTS))
    decisive: list[Any] = field(default_factory=list)

    @classmethod
    def blank(cls, seats: int) -> Self:
        return cls([Luck(seat) for seat in range(seats)])

    @classmethod
    def stored_for(cls, log: Log) -> Self:
        if log.summary is None or (data := log.summary.story) is None:
            return cls.blank(len(log.names))
        luck = [
            Luck(each["seat"], Tally(**each["cards"]), each["battles"], Tally(**each["wins"]))
            for each in data["luck"]
        ]
        rounds, conquests = _Sample(**data["rounds"]), _Sample(**data["conquests"])
        return cls(luck, data["steps"], data["round"], rounds, conquests, data["decisive"])

    def to_json(self) -> dict[str, Any]:
        samples = {"rounds": vars(self.rounds), "conquests": vars(self.conquests)}
        return {**vars(self), **samples, "luck": list(map(asdict, self.luck))}

    def read(self, entries: Iterable[Entry]) -> None:
        for entry in entries:
            self.add(entry)

    def add(self, entry: Entry) -> None:
        before, after, events = entry.before, entry.after, entry.events
        self.steps, self.round = entry.step, before.round
        count_luck(self.luck, entry)
        if after.round != before.round:
            self.rounds.offer(lambda: [before.round, measured(after)])
        moment = [entry.step, before.round, entry.actor, events]
        if after.out != before.out or after.phase == "over":
            self.decisive.append(moment)
        elif events and events[0]["kind"] == "attacked" and events[0]["won"]:
            self.conquests.offer(lambda: moment)


def measured(state: State) -> list[list[float]]:
    """Gives each of the MEASURES, by seat."""
    seats = range(len(state.hands))
    return [[measure.of(state, seat) for seat in seats] for measure in MEASURES]


def keep_index(log: Log) -> int:
    """Takes a game's index a stretch further. Gives the entries left for later requests, if any."""
    if not isinstance(log, GameLog) or log.unindexed <= _WORTH_STORING:
        return 0
    is_long = log.unindexed > _INDEX_STRETCH + _WORTH_STORING
    _store(log, index=log.index_on(_INDEX_STRETCH))
    # A long turn in play can't be stored, so waiting for it would never end.
    return log.unindexed if is_long and log.unindexed > log.unsettled else 0


def unread(log: Log) -> int:
    """Counts the steps that the stored notes don't cover."""
    return log.outline.length - Notes.stored_for(log).steps


def read_on(log: Log) -> bool:
    """Takes the notes a stretch further, and says whether what remains is quick to read."""
    notes = Notes.stored_for(log)
    if log.settled - notes.steps > (0 if log.is_complete else _WORTH_STORING):
        notes.read(log.walk(notes.steps + 1, min(notes.steps + STRETCH, log.settled)))
        _store(log, story=notes.to_json())
    return log.settled - notes.steps <= _WORTH_STORING


def _store(log: Log, **fields: Any) -> None:
    # Requests may race, but whichever wins has stored a true account of the log's beginning.
    with suppress(IntegrityError):  # the upload was removed meanwhile
        log.summary, _ = LogSummary.objects.update_or_create(fields, **log.owner)
