"""Writes a game's record, or all of a user's records or results, as a file while it is sent."""

import codecs
import csv
import io
import re
from collections.abc import Iterator
from datetime import UTC, timedelta
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile

from django.contrib.auth.models import AnonymousUser
from django.http import HttpResponse, HttpResponseBase, StreamingHttpResponse

from accounts.links import site_link
from accounts.models import User
from accounts.rate_limits import Limit
from accounts.text_direction import plain
from games.history.listing import ListedGame, listed_games
from games.history.records import record_in_pieces
from games.models import Result
from games.store.seats import kept_seats
from games.store.table import Table, load_table
from games.store.unreadable import unless_damaged
from languages.messages import Message
from languages.speaking import in_english

_BATCH = 200
_COLUMNS = (
    *("ended_utc", "game", "title", "map", "seats", "opponents", "result", "place", "ending"),
    *("rounds", "rating_before", "rating_after", "link"),
    *("cause", "out_because", "unrated_because", "pace"),
)
_UNREADABLE = (
    b"This game can't be read, so its record is missing. The site's staff can look at it.\n"
)
# Where a spreadsheet would see a formula, even one that splits cells at semicolons or tabs.
_FORMULA = re.compile(r"(^|[;\t\r\n])(?=\s*[-=+@＝＋－＠])")

_LONG_RECORDS = Limit(
    "long-records",
    30,
    timedelta(hours=1),
    Message("You have downloaded too many very long game files."),
)
_LONG = 6000  # entries

DOWNLOADS = Limit(
    "downloads", 30, timedelta(hours=1), Message("You have downloaded your games often.")
)


class _Pipe(io.RawIOBase):
    def __init__(self) -> None:
        self._chunks: list[bytes] = []

    def write(self, chunk: Any) -> int:
        self._chunks.append(bytes(chunk))
        return len(chunk)

    def drain(self) -> bytes:
        chunks, self._chunks = self._chunks, []
        return b"".join(chunks)


def records_zip(user: User) -> Iterator[bytes]:
    pipe = _Pipe()
    with ZipFile(pipe, "w", ZIP_DEFLATED) as archive:
        for name, content in _record_files(user):
            archive.writestr(name, content)
            yield pipe.drain()
    yield pipe.drain()


def results_csv(user: User) -> Iterator[bytes]:
    yield codecs.BOM_UTF8 + csv_lines([_COLUMNS])  # without the mark, Excel garbles accents
    results = list(user.results.order_by("ended_at", "game"))
    for first in range(0, len(results), _BATCH):
        batch = results[first : first + _BATCH]
        with in_english():
            games = listed_games([result.game_id for result in batch], pictures=False)
            rows = list(map(_row, batch, games))
        yield csv_lines(rows)


def _record_files(user: User) -> Iterator[tuple[str, bytes]]:
    started = (
        kept_seats(user.pk).filter(game__started_at__isnull=False).order_by("game__started_at")
    )
    for game_id in dict.fromkeys(started.values_list("game", flat=True)):
        if file := unless_damaged(game_id, lambda pk: b"".join(record_in_pieces(load_table(pk)))):
            yield f"records/{game_id}.json", file
        else:
            yield f"records/{game_id}-unreadable.txt", _UNREADABLE


def _row(result: Result, past: ListedGame) -> tuple[object, ...]:
    game, rating, change = past.game, result.rating, result.rating_change or 0
    mine = next(seat for seat in past.seats if seat.user_id == result.user_id)
    return (
        f"{result.ended_at.astimezone(UTC):%Y-%m-%d %H:%M:%S}",
        game.pk,
        game.title,
        past.board.name,
        game.seats,
        ", ".join(seat.name for seat in past.by_place if seat is not mine),
        result.outcome,
        mine.place,
        game.ending,
        game.round,
        None if rating is None else round(rating - change),
        None if rating is None else round(rating),
        site_link("replay", game.pk),
        game.cause,
        mine.out_because,
        game.unrated_because or ("no_move" if game.rated and rating is None else ""),
        game.pace,
    )


def csv_lines(rows: list[tuple[object, ...]]) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows(
        [_FORMULA.sub(r"\1'", plain(cell)) if isinstance(cell, str) else cell for cell in row]
        for row in rows
    )
    return text.getvalue().encode()


def needs_an_account(table: Table) -> bool:
    return table.game.seq > _LONG


def record_reply(table: Table, reader: User | AnonymousUser) -> HttpResponseBase:
    pieces = record_in_pieces(table)
    if not needs_an_account(table):
        return HttpResponse(b"".join(pieces), "application/json")
    _LONG_RECORDS.spend(reader)
    return StreamingHttpResponse(pieces, "application/json")
