"""Reading a game's log."""

from collections.abc import Iterator, Sequence
from datetime import datetime
from typing import Any

from django.db import connection
from django.db.models import QuerySet

from games.engine.position import fold
from games.engine.state import State
from games.models import Action, Game
from games.store.boards import start_of
from games.store.raw_sql import fetch, marks_for, parse_all

SNAPSHOT_EVERY = 100
_ROWS_A_QUERY = 1000

Request = tuple[dict[str, Any], str, datetime]  # an entry's `request`, `actor` and `at`


def actions_not_undone(game: Game) -> QuerySet[Action]:
    """The log in order, without undos and what they undid. It is what a record holds."""
    log = Action.objects.filter(game=game, seq__lte=game.seq)
    undone = log.filter(undoes__isnull=False).values("undoes")
    return log.filter(undoes__isnull=True).exclude(seq__in=undone).order_by("seq")


def rows_not_undone(
    game: Game, fields: Sequence[str], after: int = 0, upto: int | None = None
) -> Iterator[tuple[Any, ...]]:
    """These fields of the actions that weren't undone, with only so many in memory at a time."""
    last = game.seq if upto is None else upto
    log = Action.objects.filter(game=game, seq__gt=after, seq__lte=game.seq)
    # Found once, since that takes a pass over all the rest of the log.
    undone = set(log.filter(undoes__isnull=False).values_list("undoes", flat=True))
    for start in range(after, last, _ROWS_A_QUERY):
        span = start + 1, min(start + _ROWS_A_QUERY, last)
        rows = Action.objects.filter(game=game, seq__range=span, undoes__isnull=True)
        for row in rows.order_by("seq").values_list("seq", *fields):
            if row[0] not in undone:
                yield row[1:]


def requests_not_undone(games: Sequence[Game]) -> dict[str, list[Request]]:
    """The logs of many games, without undos and what they undid. All of them are in memory."""
    # As text: the driver and the fields take three times as long to convert each value.
    statement = f"""
        SELECT game_id, seq, undoes, CAST(request AS text), actor, CAST(at AS text)
        FROM games_action WHERE game_id IN ({marks_for(games)}) ORDER BY game_id, seq
    """
    logs: dict[str, dict[int, tuple[Any, ...]]] = {game.pk: {} for game in games}
    for row in fetch(statement, [game.pk for game in games]):
        game_id, seq, undoes = row[:3]
        if undoes is None:
            logs[game_id][seq] = row
        else:
            logs[game_id].pop(undoes, None)
    return {game_id: _requests(list(log.values())) for game_id, log in logs.items()}


def _requests(rows: list[tuple[Any, ...]]) -> list[Request]:
    requests = parse_all(row[3] for row in rows)
    # SQLite's times are in UTC and don't say so.
    offset = "+00" if connection.vendor == "sqlite" else ""
    return [
        (request, row[4], datetime.fromisoformat(row[5] + offset))
        for request, row in zip(requests, rows, strict=True)
    ]


def copy_log(source: Game, target: Game, upto: int) -> None:
    """Gives a game without a log the first entries of another's, within the database."""
    kept = (field.column for field in Action._meta.concrete_fields)
    names = ", ".join(f'"{name}"' for name in kept if name not in ("id", "game_id"))
    # 2,000 entries take 1 CPU ms, against 156 with `bulk_create`.
    with connection.cursor() as cursor:
        cursor.execute(
            f"INSERT INTO games_action (game_id, {names})"
            f" SELECT %s, {names} FROM games_action WHERE game_id = %s AND seq <= %s",
            [target.pk, source.pk, upto],
        )
    target.seq = upto


def position_at(game: Game, seq: int) -> State:
    """The position after entry `seq`, or at the start for 0. It folds from the last snapshot."""
    state = start_of(game)
    for _, snapshot, changes in _changes(game, seq - seq % SNAPSHOT_EVERY, seq):
        state = fold(state, changes if snapshot is None else snapshot)
    return state


def positions_before(game: Game, first: int, last: int) -> dict[int, State]:
    """The position that each of these entries found, by its `seq`, in one query."""
    state = start_of(game)
    found = {1: state}
    span = first - 1 - (first - 1) % SNAPSHOT_EVERY, last - 1
    for seq, snapshot, changes in _changes(game, *span):
        # A snapshot counts from the start, so a later one can't be folded onto this position.
        found[seq + 1] = state = fold(state, (snapshot or {}) if seq == span[0] else changes)
    return found


def _changes(game: Game, first: int, last: int) -> Any:
    """The `seq`, `snapshot` and `changes` of these entries."""
    # Every game page reads up to 100, so they are parsed in one go.
    statement = """
        SELECT seq, COALESCE(CAST(snapshot AS text), 'null'), CAST(changes AS text)
        FROM games_action WHERE game_id = %s AND seq BETWEEN %s AND %s ORDER BY seq
    """
    rows = fetch(statement, [game.pk, first, last])
    return parse_all("[{},{},{}]".format(*row) for row in rows)


def fold_log(
    game: Game, after: int = 0, state: State | None = None
) -> Iterator[tuple[Action, State]]:
    """Every entry with the position after it, trusting no snapshot.

    To begin later, give an entry's `seq` and the position after it.
    """
    state, log = state or start_of(game), Action.objects.filter(game=game).order_by("seq")
    while entries := list(log.filter(seq__gt=after)[:_ROWS_A_QUERY]):
        for entry in entries:
            state, after = fold(state, entry.changes), entry.seq
            yield entry, state
