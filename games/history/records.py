"""Writes a game as a record, for the API and every download, and reads how a record ended."""

import json
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from datetime import UTC, datetime
from functools import lru_cache
from itertools import islice
from typing import Any, TypedDict

from accounts.text_direction import plain
from games.engine.board_format import board_to_json
from games.engine.records import FORMAT
from games.maps import built_in_maps
from games.models import Actor, Cause
from games.models.limits import MISSES_TO_FORFEIT
from games.narration import GAVE_UP
from games.store.boards import board_of
from games.store.log import Request, rows_not_undone
from games.store.narrators import narrator_of
from games.store.table import Table
from languages.speaking import in_english

_LINES_A_PIECE = 1000
_NEXT = ",\n"
_dump = json.JSONEncoder(ensure_ascii=False).encode

_LEAVINGS = (Cause.RESIGNATION, Cause.FORFEIT, Cause.ACCOUNT_CLOSED, Cause.WITHDRAWAL)
_REQUEST = "request", "actor", "at"


def record_of(table: Table, log: Iterable[Request] | None = None) -> dict[str, Any]:
    """`log` is for a caller who has read it already."""
    log = rows_not_undone(table.game, _REQUEST) if log is None else log
    return {**_heading(table), "actions": list(_actions(log))}


def record_in_pieces(table: Table) -> Iterator[bytes]:
    return in_pieces(_heading(table), _actions(rows_not_undone(table.game, _REQUEST)))


def _actions(log: Iterable[Request]) -> Iterator[dict[str, Any]]:
    for request, actor, at in log:
        yield {
            "seat": request["seat"],
            "do": request["do"],
            **request,
            "by": actor,
            "at": _stamp(at),
        }


def _heading(table: Table) -> dict[str, Any]:
    game = table.game
    with in_english():
        names = table.names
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
        "players": [*map(plain, names), *["Empty seat"] * (game.seats - len(table.players))],
        "house_rules": game.house_rules or None,
        **ending_keys(table),
        "dice_hash": game.dice_hash,
        "dice_seed": game.dice_seed,
    }
    return {key: value for key, value in record.items() if value is not None}


@lru_cache(maxsize=64)
def _is_still_built_in(key: str, digest: str) -> bool:
    """Whether that id still means the map that was played on, so that a record may name it."""
    board = built_in_maps().get(key)
    return board is not None and board_to_json(board) == board_to_json(board_of(digest))


def _stamp(at: datetime | None) -> str | None:
    return f"{at.astimezone(UTC).isoformat()[:19]}Z" if at else None


def in_pieces(heading: dict[str, Any], actions: Iterable[object]) -> Iterator[bytes]:
    """Yields a record as JSON with an action to a line, a piece at a time to save memory."""
    top = "".join(f" {_dump(key)}: {_dump(value)},\n" for key, value in heading.items())
    yield f'{{\n{top} "actions": [\n'.encode()
    lines = (f"{_NEXT if place else ''}  {_dump(each)}" for place, each in enumerate(actions))
    while piece := "".join(islice(lines, _LINES_A_PIECE)):
        yield piece.encode()
    yield b"\n ]\n}\n"


class RecordEnding(TypedDict):
    """What a record's moves can't tell: why each seat was resigned, and whether a stand-in won."""

    exits: list[str]
    winning_side: str


def ending_keys(table: Table) -> dict[str, Any]:
    """Gives the keys of a record's heading that say how it ended. None leaves a key out."""
    reasons = [player.out_because or None for player in table.players]
    is_won = table.game.winner is not None
    return {
        "out_because": reasons if any(reasons) else None,
        "winning_side": (narrator_of(table).winning_side or "player") if is_won else None,
    }


def read_ending(
    heading: Mapping[str, object], actions: Iterable[Any], seats: int, winner: int | None
) -> RecordEnding:
    """Reads how a replayed record ended, from its heading or else from its missed turns."""
    ending = _by_missed_turns(actions, seats, winner)
    if isinstance(reasons := heading.get("out_because"), list):
        for seat, reason in enumerate(reasons[:seats]):
            if reason in _LEAVINGS and ending["exits"][seat] != GAVE_UP:
                ending["exits"][seat] = reason
    if (side := heading.get("winning_side")) in ("player", "stand-in", "seat"):
        ending["winning_side"] = "" if side == "player" else str(side)
    return ending


def _by_missed_turns(actions: Iterable[Any], seats: int, winner: int | None) -> RecordEnding:
    exits, misses, in_mid_turn = [""] * seats, Counter[int | None](), set[int | None]()
    for action in actions:
        seat, kind, by = action["seat"], action["do"], action.get("by")
        if kind == "resign" and by == Actor.CLOCK:
            exits[seat] = Cause.FORFEIT if misses[seat] + 1 >= MISSES_TO_FORFEIT else "left"
        elif kind == "resign" and by == Actor.BOT:
            exits[seat] = GAVE_UP
        elif by in (Actor.STAND_IN, Actor.CLOCK):
            in_mid_turn.add(seat)
        if kind in ("end_turn", "place_castle"):
            misses[seat] = misses[seat] + 1 if seat in in_mid_turn else 0
            in_mid_turn.discard(seat)
    is_taken_over = misses[winner] + (winner in in_mid_turn) >= MISSES_TO_FORFEIT
    return {"exits": exits, "winning_side": "stand-in" if is_taken_over else ""}
