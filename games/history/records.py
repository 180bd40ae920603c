"""Writes a game as a record, for the API and every download, and reads how a record ended."""

import json
from collections.abc import Iterable, Iterator
from datetime import UTC, datetime
from itertools import islice
from typing import Any

from accounts.text_direction import plain
from games.engine.board_format import board_to_json
from games.engine.records import FORMAT
from games.history.record_endings import ending_keys
from games.maps import built_in_maps
from games.store.boards import board_of
from games.store.log import standing_rows
from games.store.table import Table

_LINES_A_PIECE = 1000
_NEXT = ",\n"
_dump = json.JSONEncoder(ensure_ascii=False).encode


def record_of(table: Table) -> dict[str, Any]:
    return {**_heading(table), "actions": list(_actions(table))}


def record_in_pieces(table: Table) -> Iterator[bytes]:
    return in_pieces(_heading(table), _actions(table))


def _actions(table: Table) -> Iterator[dict[str, Any]]:
    for request, actor, at in standing_rows(table.game, ("request", "actor", "at")):
        yield {
            "seat": request["seat"],
            "do": request["do"],
            **request,
            "by": actor,
            "at": _stamp(at),
        }


def _heading(table: Table) -> dict[str, Any]:
    game = table.game
    unchanged = game.map_key and _is_still_built_in(game.map_key, game.map_id)
    record = {
        "format": FORMAT,
        "rules_version": game.rules_version,
        "id": game.pk,
        "title": game.title or None,
        "status": game.status,
        "started_at": _stamp(game.started_at),
        "ended_at": _stamp(game.ended_at),
        "map": game.map_key if unchanged else board_to_json(board_of(game.map_id)),
        "players": [*map(plain, table.names), *["Empty seat"] * (game.seats - len(table.players))],
        "house_rules": game.house_rules or None,
        **ending_keys(table),
        "dice_hash": game.dice_hash,
        "dice_seed": game.dice_seed,
    }
    return {key: value for key, value in record.items() if value is not None}


def _is_still_built_in(key: str, digest: str) -> bool:
    """Whether that id still means the map that was played on, so that a record may name it."""
    board = built_in_maps().get(key)
    return board is not None and board_to_json(board) == board_to_json(board_of(digest))


def _stamp(at: datetime | None) -> str | None:
    return f"{at.astimezone(UTC):%Y-%m-%dT%H:%M:%SZ}" if at else None


def in_pieces(heading: dict[str, Any], actions: Iterable[object]) -> Iterator[bytes]:
    """Yields a record as JSON with an action to a line, a piece at a time to save memory."""
    top = "".join(f" {_dump(key)}: {_dump(value)},\n" for key, value in heading.items())
    yield f'{{\n{top} "actions": [\n'.encode()
    lines = (f"{_NEXT if place else ''}  {_dump(each)}" for place, each in enumerate(actions))
    while piece := "".join(islice(lines, _LINES_A_PIECE)):
        yield piece.encode()
    yield b"\n ]\n}\n"
