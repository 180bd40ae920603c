"""An edition's file: a map in JSON, with any house rules, or in a spreadsheet's CSV."""

import json
from math import dist
from pathlib import Path
from typing import Any

import chardet

from games.engine.board import Board
from games.engine.board_format import MAX_NAME_LENGTH, board_to_json, read_board
from games.engine.errors import Malformed, Refusal
from games.engine.fields import decode_text, parse_json, read_object
from games.engine.rules import Rules, house_rules_to_json, new_games_rules
from games.maps.csv_maps import draft_from_csv
from games.maps.drafts import Draft
from games.maps.json_maps import draft_from_json, house_rules_in
from games.maps.layout import Point, lay_out
from languages.messages import Message

MAX_MAP_BYTES = 1024 * 1024
DEFAULT_NAME = "Custom map"

_WORKBOOK_MARKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"\x1f\x8b")
_END_MARKS = "\x1a\x00"  # Old DOS programs end a file with Ctrl-Z.
# What spreadsheets save in. Each further era adds wrong guesses.
_ERAS = chardet.EncodingEra.MODERN_WEB | chardet.EncodingEra.LEGACY_MAC


def edition_to_json(board: Board, rules: Rules) -> dict[str, Any]:
    return {**board_to_json(board), "house_rules": house_rules_to_json(rules)}


def write_edition_file(board: Board, rules: Rules) -> bytes:
    return json.dumps(edition_to_json(board, rules), ensure_ascii=False, indent=1).encode()


def read_edition_file(raw: bytes, file_name: str = DEFAULT_NAME) -> tuple[Board, Rules]:
    board, house_rules = _read(raw, file_name)
    return board, new_games_rules(house_rules)


def read_map_file(raw: bytes, name: str = DEFAULT_NAME) -> Board:
    return _read(raw, name)[0]


def _read(raw: bytes, name: str) -> tuple[Board, object]:
    """Reads a JSON or CSV file's map, and finds its house rules.

    `name` is for a map whose file gives it none. Raises Refusal with the place and the cause.
    """
    if len(raw) > MAX_MAP_BYTES:
        raise Malformed("A map file can be at most {size} MB.", size=MAX_MAP_BYTES // 2**20)
    if raw.startswith(_WORKBOOK_MARKS):
        raise Malformed("This is a workbook or an archive. Save the sheet as CSV.")
    text = _text_of(raw)
    if not text.strip():
        raise Malformed("The file is empty.")
    is_json = text.lstrip()[0] == "{" or text.strip()[0] + text.strip()[-1] == "[]"
    if is_json:  # which is never guessed at
        data = read_object(parse_json(decode_text(raw).rstrip(_END_MARKS)), Message("A map"))
        draft, house_rules = draft_from_json(data), house_rules_in(data)
    else:
        draft, house_rules = draft_from_csv(text), None
    name = "".join(filter(str.isprintable, name)).strip()[:MAX_NAME_LENGTH] or DEFAULT_NAME
    return read_board({"name": name, **_finished(draft)}), house_rules


def read_edition_at(path: Path, name: str = DEFAULT_NAME) -> tuple[Board, Rules]:
    try:
        with path.open("rb") as file:
            raw = file.read(MAX_MAP_BYTES + 1)
    except OSError as error:
        raise Refusal(
            "unreadable", "Can't read {path}: {cause}.", path=path, cause=error.strerror
        ) from None
    return read_edition_file(raw, name)


def _text_of(raw: bytes) -> str:
    found = chardet.detect(raw, encoding_era=_ERAS, max_bytes=MAX_MAP_BYTES, prefer_superset=True)
    try:
        text = raw.decode(found["encoding"] or "")
    except (LookupError, UnicodeDecodeError):
        raise Malformed("This isn't a text file, or it is damaged. Save it as UTF-8.") from None
    return text.lstrip("\ufeff").rstrip(_END_MARKS)


def _finished(draft: Draft) -> dict[str, Any]:
    # The engine's own checks come first, so that only a playable map is ever laid out.
    ids = [island.id for island in draft.islands]
    places = {island.id: island.place.mention for island in draft.islands}
    given = {island.id: island.point for island in draft.islands if island.point}
    has_sheet = {"width", "height"} <= draft.heading.keys()
    if draft.is_hand_drawn and not (has_sheet and len(given) == len(ids)):
        raise Malformed(
            "A map with coasts or bends needs a width, a height, and x and y for every island."
        )
    points: dict[str, Point] = given if draft.is_hand_drawn else dict.fromkeys(ids, (0, 0))
    rough = read_board(_as_json(draft, points, [(ids[0], ids[1])]), places)
    width, height = rough.width, rough.height
    if not draft.is_hand_drawn:
        points, width, height = lay_out(rough, given, keep_sheet=has_sheet)
    diagonals = [_furthest_apart(rough, points)] if draft.diagonals is None else draft.diagonals
    return {**_as_json(draft, points, diagonals), "width": width, "height": height}


def _as_json(
    draft: Draft, points: dict[str, Point], diagonals: list[tuple[str, str]]
) -> dict[str, Any]:
    islands = [
        {**island._asdict(), "x": points[island.id][0], "y": points[island.id][1]}
        for island in draft.islands
    ]
    return {
        **draft.heading,
        "islands": islands,
        "lanes": [list(lane) for lane in draft.lanes],
        "diagonals": [list(pair) for pair in diagonals],
        "bends": list(draft.bends),
    }


def _furthest_apart(board: Board, points: dict[str, Point]) -> tuple[str, str]:
    """The two islands with the most lanes between them. Distance breaks a tie."""
    _, _, one, other = max(
        (lanes, dist(points[one], points[other]), one, other)
        for one in board.islands
        for other, lanes in board.distances_from(one).items()
        if one < other
    )
    return one, other
