"""Follows the locks of every transaction, and fails a test that breaks `accounts.locks.ORDER`.

It reads the statements, so it needs no race and no second connection. SQLite is told that it has
row locks, and the clause is cut off again before the statement runs.
"""

import re
import traceback
from functools import cache
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

import pytest
from django.apps import apps
from django.db import transaction
from django.db.backends.sqlite3.base import DatabaseFeatures
from django.db.backends.utils import CursorWrapper
from django.db.models.sql.compiler import SQLInsertCompiler

from accounts.locks import ORDER, SHUTTING_OUT, SiteLock

ROOT = Path(__file__).parents[2]
APPS = ("accounts", "clubs", "domination_site", "games", "web")
RANKS = {name: rank for rank, name in enumerate(ORDER)}
MADE = -1  # the rank of a row that nobody else can see yet
TARGET = "games.Target"

WRITE = re.compile(r'\s*(UPDATE|DELETE FROM|INSERT INTO) "?(\w+)')
CLAUSE = re.compile(r" FOR (?:NO KEY UPDATE|UPDATE|KEY SHARE)(?: OF \S+)?( NOWAIT| SKIP LOCKED)?$")
BRACKET_OR_WORD = re.compile(r"[()]| FROM | WHERE ")

breaches = []
births = {}


class Lock(NamedTuple):
    rank: int
    place: tuple  # among the rows of its table
    row: tuple
    how: str


class Held:
    """By one connection."""

    def __init__(self):
        self.savepoints = []
        self.locks = []  # each with the highest so far
        self.rows = set()  # each lock's row and rank

    def take(self, lock, waits=True):
        if {(lock.row, MADE), (lock.row, lock.rank)} & self.rows:
            return
        highest = self.locks[-1][1] if self.locks else lock
        if waits and lock[:2] < highest[:2]:
            report(f"It {lock.how} {lock.row} after it {highest.how} {highest.row}")
        self.locks.append((lock, max(lock, highest, key=lambda each: each[:2])))
        self.rows.add((lock.row, lock.rank))

    def has(self, row):
        return bool({(row, MADE), (row, RANKS[row[0]])} & self.rows)

    def let_go(self, kept):
        del self.locks[kept:]
        self.rows = {(lock.row, lock.rank) for lock, _ in self.locks}


def held_by(connection):
    if not hasattr(connection, "held_locks"):
        connection.held_locks = Held()
    return connection.held_locks


def report(what):
    """A test that arranges its own rows may do so in any order, and so may a migration."""
    ours = [
        (path.relative_to(ROOT), frame)
        for frame in traceback.extract_stack()
        if (path := Path(frame.filename)).is_relative_to(ROOT) and frame.filename != __file__
        if path.relative_to(ROOT).parts[0] in (*APPS, "tests")
    ]
    if ours and ours[-1][0].parts[0] in APPS and not any("migrations" in p.parts for p, _ in ours):
        breaches.append("\n  ".join([what, *(f"{p}:{f.lineno} {f.name}" for p, f in ours)]))


@cache
def ordered_tables():
    models = [apps.get_model(name) for name in ORDER if "." in str(name)]
    return {model._meta.db_table: model._meta for model in models}


def columns_of(meta):
    names = (meta.pk.column, *ORDER[meta.label])
    return ", ".join(f'"{meta.db_table}"."{name}"' for name in names)


def outside_brackets(word, sql):
    depth = 0
    for found in BRACKET_OR_WORD.finditer(sql):
        depth += {"(": 1, ")": -1}.get(found[0], 0)
        if found[0] == word and not depth:
            return found.start()
    return len(sql)


def ask(connection, sql, params):
    """Past Django's wrappers, so that no count of queries sees it."""
    cursor = connection.create_cursor()
    cursor.execute(sql, params)
    rows = cursor.fetchall()
    cursor.close()
    return rows


def place_of(meta, row):
    """On a test's stopped clock all rows are equally old, so the order of their making counts."""
    return (row[1], births.get((meta.label, row[0]), 0)) if ORDER[meta.label] else ()


def take_rows(connection, meta, rows, how, *, waits=True, in_order=True, excludes=False):
    held, rank = held_by(connection), RANKS[meta.label]
    locks = [Lock(rank, place_of(meta, row), (meta.label, row[0]), how) for row in rows]
    in_order = in_order and all(one[1:2] <= other[1:2] for one, other in pairwise(rows))
    if (
        waits
        and not in_order
        and ORDER[meta.label]
        and sum(not held.has(lock.row) for lock in locks) > 1
    ):
        report(f"It {how} several of {meta.label} that aren't held, in no order")
    for lock in sorted(locks):
        held.take(lock, waits)
    if excludes and meta.label != TARGET and meta.related_objects:
        for lock in locks:
            shut = lock._replace(rank=RANKS[SHUTTING_OUT], place=(), how="shuts others out of")
            held.take(shut, waits=False)  # only for a commit under way


def run_select(run, connection, sql, params, clause):
    plain = sql[: clause.start()]
    result = run(plain if connection.vendor == "sqlite" else sql, params)
    start = outside_brackets(" FROM ", plain)
    if meta := ordered_tables().get(plain[start:].split()[1].strip('"')):
        rows = ask(connection, f"{plain[:start]}, {columns_of(meta)}{plain[start:]}", params)
        rows = [row[-1 - len(ORDER[meta.label]) :] for row in rows]
        excludes = clause[0].startswith(" FOR UPDATE")
        take_rows(connection, meta, rows, "locks", waits=not clause[1], excludes=excludes)
    return result


def run_write(run, connection, sql, params, verb, meta):
    if verb == "INSERT INTO":
        if "DO UPDATE" in sql and isinstance(params, dict):
            take_rows(connection, meta, [(params[meta.pk.column],)], "updates")
        return run(sql, params)
    start = outside_brackets(" WHERE ", sql)
    where, values = (
        f'FROM "{meta.db_table}"{sql[start:]}',
        (params or ())[sql.count("%s", 0, start) :],
    )
    rows = ask(connection, f"SELECT {columns_of(meta)} {where}", values)
    unique = [
        f.column for f in meta.concrete_fields if f.unique and f'"{f.column}" =' in sql[:start]
    ]
    keys = f"SELECT {', '.join(unique)} {where}"
    before = unique and ask(connection, keys, values)
    result = run(sql, params)
    excludes = verb != "UPDATE" or (unique and before != ask(connection, keys, values))
    how = "updates" if verb == "UPDATE" else "deletes"
    take_rows(connection, meta, rows, how, in_order=False, excludes=excludes)
    return result


def watch(patch):
    execute, insert = CursorWrapper._execute, SQLInsertCompiler.execute_sql
    enter, leave = transaction.Atomic.__enter__, transaction.Atomic.__exit__

    def watched_execute(cursor, sql, params, *rest):
        def run(sql, params):
            return execute(cursor, sql, params, *rest)

        connection = cursor.db
        if not isinstance(sql, str) or connection.needs_rollback:
            return run(sql, params)
        held = held_by(connection)
        try:
            if (write := WRITE.match(sql)) and (meta := ordered_tables().get(write[2])):
                return run_write(run, connection, sql, params, write[1], meta)
            if clause := CLAUSE.search(sql, max(0, len(sql) - 80)):
                return run_select(run, connection, sql, params, clause)
            if sql.startswith("SELECT pg_advisory_xact_lock("):
                name = SiteLock(params[0])
                held.take(Lock(RANKS[name], (), ("site", name.name), "locks"))
            return run(sql, params)
        finally:
            if not held.savepoints:
                held.let_go(0)

    def watched_insert(compiler, *args, **kwargs):
        query, held = compiler.query, held_by(compiler.connection)
        meta = query.get_meta()
        for field in query.fields if held.savepoints else ():
            if field.is_relation and field.related_model._meta.label == TARGET:
                ids = {getattr(row, field.attname) for row in query.objs} - {None}
                if loose := [pk for pk in ids if not held.has((TARGET, pk))]:
                    report(f"It points at the targets {loose}, which it doesn't hold")
        if meta.label not in RANKS:
            return insert(compiler, *args, **kwargs)
        given = [row.pk for row in query.objs if row.pk]
        there = []
        if given and query.on_conflict:
            among = f'"{meta.pk.column}" IN ({", ".join(["%s"] * len(given))})'
            sql = f'SELECT "{meta.pk.column}" FROM "{meta.db_table}" WHERE {among}'
            there = [pk for (pk,) in ask(compiler.connection, sql, given)]
        returned = insert(compiler, *args, **kwargs)
        for pk in given or [row[0] for row in returned]:
            births.setdefault((meta.label, pk), len(births))
            if held.savepoints and pk not in there:
                held.take(Lock(MADE, (), (meta.label, pk), "makes"), waits=False)
        return returned

    def watched_enter(block):
        enter(block)
        if not block._from_testcase:
            held = held_by(transaction.get_connection(block.using))
            held.savepoints.append(len(held.locks))

    def watched_leave(block, error, *rest):
        if not block._from_testcase:
            connection = transaction.get_connection(block.using)
            held = held_by(connection)
            kept = held.savepoints.pop()
            if error or connection.needs_rollback:
                held.let_go(kept)
            if not held.savepoints:
                held.let_go(0)
        return leave(block, error, *rest)

    patch.setattr(CursorWrapper, "_execute", watched_execute)
    patch.setattr(SQLInsertCompiler, "execute_sql", watched_insert)
    patch.setattr(transaction.Atomic, "__enter__", watched_enter)
    patch.setattr(transaction.Atomic, "__exit__", watched_leave)
    for kind in ("", "_nowait", "_skip_locked", "_of"):
        patch.setattr(DatabaseFeatures, f"has_select_for_update{kind}", True)
    patch.setattr(DatabaseFeatures, "has_select_for_no_key_update", True)


@pytest.fixture(scope="session")
def watched_locks():
    with pytest.MonkeyPatch.context() as patch:
        watch(patch)
        yield


@pytest.fixture(autouse=True)
def lock_breaches(watched_locks):
    births.clear()
    yield breaches
    found, breaches[:] = list(dict.fromkeys(breaches)), []
    if found:
        pytest.fail("Locks out of the order in accounts/locks.py:\n" + "\n".join(found), False)
