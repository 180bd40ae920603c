"""Works out and stores a long log's index and story notes, a bounded stretch at a time."""

from contextlib import suppress
from typing import Any

from django.db import IntegrityError

from games.history.logs import GameLog, Log
from games.history.story_notes import Notes
from games.models import LogSummary

STRETCH = 1500  # steps that one request reads for a story
_INDEX_STRETCH = 10_000  # entries that one request adds to a game's index
_WORTH_STORING = 1000  # more than a turn can have, so that a story always catches up


def keep_index(log: Log) -> int:
    """Takes a game's index a stretch further. Gives the entries left for later requests, if any."""
    if not isinstance(log, GameLog) or log.unindexed <= _WORTH_STORING:
        return 0
    is_long = log.unindexed > _INDEX_STRETCH + _WORTH_STORING
    _store(log, index=log.index_on(_INDEX_STRETCH))
    # A long turn in play can't be stored, so waiting for it would never end.
    return log.unindexed if is_long and log.unindexed > log.unsettled else 0


def unread(log: Log) -> int:
    """Counts the steps that a story of the log would still have to read."""
    return log.outline.length - Notes.stored_for(log).steps


def read_on(log: Log) -> bool:
    """Takes the story a stretch further, and says whether what remains is quick to read."""
    notes = Notes.stored_for(log)
    if log.settled - notes.steps > _WORTH_STORING:
        notes.read(log.walk(notes.steps + 1, min(notes.steps + STRETCH, log.settled)))
        _store(log, story=notes.to_json())
    return log.settled - notes.steps <= _WORTH_STORING


def _store(log: Log, **fields: Any) -> None:
    # Requests may race, but whichever wins has stored a true account of the log's beginning.
    with suppress(IntegrityError):  # the upload was removed meanwhile
        log.summary, _ = LogSummary.objects.update_or_create(fields, **log.owner)
