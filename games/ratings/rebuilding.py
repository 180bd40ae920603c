"""Rebuilds all results, careers and rivalries while games go on ending.

The sums are made in memory with no lock. Each round compares them with one snapshot of the stored
rows and mends those that differ, a few to a transaction. A game that ends meanwhile enters itself
as usual, perhaps on top of a wrong row; the next round takes it in. A round that finds nothing to
mend is the last, since every later game starts from right rows.
"""

import time
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from operator import attrgetter
from typing import Any, TypeVar

from django.db import connection, transaction
from django.db.models import Model

from games.models import Career, Game, Player, Result, Rivalry
from games.ratings.totals import HAS_NO_PROFILE, Person, Totals, lock_careers, people_in, result_of

_Item = TypeVar("_Item")
_Row = tuple[Any, ...]

_ROWS_A_WRITE = 50
_GAME_FIELDS = (
    *("ended_at", "is_public", "ending", "map_key", "seats", "rated", "winner"),
    *("rating_rules", "played_on_from", "played_on_record"),
)


class _Tally:
    """Reads and mends Careers or Rivalries, as plain rows by a key that starts with the user."""

    def __init__(self, model: type[Model], *key: str) -> None:
        self.model, self.key, self.names = model, key, _columns(model, but=key)
        self.values, self.blank = attrgetter(*self.names), attrgetter(*self.names)(model())

    def stored(self, **filters: Any) -> dict[_Row, _Row]:
        rows = self.model._default_manager.filter(**filters).values_list(*self.key, *self.names)
        return {row[: len(self.key)]: row[len(self.key) :] for row in rows}

    def wrong(self, stored: dict[_Row, _Row], right: dict[_Row, Any]) -> list[_Row]:
        return sorted(
            key
            for key in stored.keys() | right.keys()
            if stored.get(key, self.blank) != self._right(right, key)
        )

    def mend(self, keys: Sequence[_Row], stored: dict[_Row, _Row], right: dict[_Row, Any]) -> None:
        """Writes the right values.

        A row that a game has changed since it was read is left alone.
        """
        filters = {f"{name}__in": {key[at] for key in keys} for at, name in enumerate(self.key)}
        with brief_write():
            lock_careers(key[0] for key in keys)
            now, rows = self.stored(**filters), []
            for key in keys:
                if now.get(key, self.blank) != stored.get(key, self.blank):
                    continue
                fields = dict(zip(self.key, key, strict=True))
                if self.model is Rivalry and key not in right:
                    Rivalry.objects.filter(**fields).delete()
                else:  # A Career is never deleted, as an ending may be waiting for its lock.
                    fields.update(zip(self.names, self._right(right, key), strict=True))
                    rows.append(self.model(**fields))
            self.model._default_manager.bulk_create(
                rows, update_conflicts=True, unique_fields=self.key, update_fields=self.names
            )

    def _right(self, right: dict[_Row, Any], key: _Row) -> _Row:
        row: _Row = self.values(right[key]) if key in right else self.blank
        return row


class _Rebuild:
    def __init__(self, batch: int) -> None:
        self.batch = batch
        self.totals = Totals()
        self.entered: set[str] = set()
        self.with_guests: dict[str, tuple[Game, list[Person]]] = {}
        self.careers = _Tally(Career, "user_id")
        self.rivalries = _Tally(Rivalry, "user_id", "opponent_id", "is_public")

    def round(self) -> bool:
        """Compares and mends once, and says whether there was anything to mend."""
        ended = Game.objects.filter(started_at__isnull=False, ended_at__isnull=False)
        with _snapshot():
            game_ids = list(ended.order_by("ended_at", "id").values_list("id", flat=True))
            careers, rivalries = self.careers.stored(), self.rivalries.stored()
        mended = False
        for batch in _in_batches([pk for pk in game_ids if pk not in self.entered], self.batch):
            mended |= self._enter(batch)
        mended |= self._follow_guests()
        by_user = {(user,): career for user, career in self.totals.careers.items()}
        tallies: list[tuple[_Tally, dict[_Row, _Row], dict[_Row, Any]]] = [
            (self.careers, careers, by_user),
            (self.rivalries, rivalries, self.totals.rivalries),
        ]
        for tally, stored, right in tallies:
            for keys in _in_batches(tally.wrong(stored, right), _ROWS_A_WRITE):
                tally.mend(keys, stored, right)
                mended = True
        return mended

    def _enter(self, game_ids: Sequence[str]) -> bool:
        games, people = Game.objects.only(*_GAME_FIELDS).in_bulk(game_ids), people_in(game_ids)
        self.entered.update(game_ids)
        for pk in game_ids:
            if any(person.is_guest for person in people[pk]):
                self.with_guests[pk] = games[pk], people[pk]
        return _mend_results({pk: self.totals.enter(games[pk], people[pk]) for pk in game_ids})

    def _follow_guests(self) -> bool:
        """Moves games entered already to the account of a guest who has signed up since."""
        still = set(Player.objects.filter(HAS_NO_PROFILE).values_list("game", "user"))
        moved = [
            pk
            for pk, (_, people) in self.with_guests.items()
            if any(each.is_guest and (pk, each.user_id) not in still for each in people)
        ]
        for pk in moved:
            game, people = self.with_guests[pk]
            for index, person in enumerate(people_in([pk])[pk]):
                if person != people[index]:
                    people[index] = person
                    self.totals.enter(game, people, only=person.user_id)
            _mend_results({pk: [result_of(game, person, people) for person in people]})
        return bool(moved)


def rebuild_totals(batch: int) -> int:
    rebuild = _Rebuild(batch)
    while rebuild.round():
        pass
    return len(rebuild.entered)


def _mend_results(right: dict[str, list[Result]]) -> bool:
    names = _columns(Result)
    values, stored = attrgetter(*names), defaultdict(set)
    for game_id, *row in Result.objects.filter(game__in=right).values_list("game", *names):
        stored[game_id].add(tuple(row))
    wrong = [pk for pk, results in right.items() if set(map(values, results)) != stored[pk]]
    for game_ids in _in_batches(wrong, _ROWS_A_WRITE // 2):
        with brief_write():
            Result.objects.filter(game__in=game_ids).delete()
            rows = [result for pk in game_ids for result in right[pk]]
            Result.objects.bulk_create(rows, ignore_conflicts=True)
    return bool(wrong)


def _columns(model: type[Model], but: Iterable[str] = ()) -> list[str]:
    return [f.attname for f in model._meta.concrete_fields if f.attname not in ("id", *but)]


def _in_batches(items: Sequence[_Item], size: int) -> Iterator[Sequence[_Item]]:
    return (items[first : first + size] for first in range(0, len(items), size))


@contextmanager
def brief_write() -> Iterator[None]:
    """Opens a transaction, and afterwards gives SQLite's other writers a turn."""
    began = time.monotonic()
    with transaction.atomic():
        yield
    if connection.vendor == "sqlite" and not connection.in_atomic_block:
        # SQLite keeps no queue of writers. They poll, and only get in if the lock is often free.
        time.sleep(min(2 * (time.monotonic() - began), 0.1))


@contextmanager
def _snapshot() -> Iterator[None]:
    """Makes the reads inside it see one moment, without holding up any writer."""
    if connection.in_atomic_block:
        yield
    elif connection.vendor == "postgresql":
        with transaction.atomic(), connection.cursor() as cursor:
            cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
            yield
    else:
        with connection.cursor() as cursor:
            cursor.execute("BEGIN DEFERRED")  # atomic() would take the write lock
            try:
                yield
            finally:
                cursor.execute("ROLLBACK")
