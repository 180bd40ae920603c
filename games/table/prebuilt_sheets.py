"""Sends the sheets with the page, as JSON, so that prebuilt-sheets.js opens them with no request.

Each piece of HTML goes once. Pieces and islands are then named by their numbers.
"""

import json
from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache
from typing import Any

from django.utils.safestring import SafeString, mark_safe

from games.drawing.bent_lanes import detour
from games.drawing.board import SPOKEN_MARKS
from games.drawing.layout import layout_of
from games.drawing.marks import Arrow, Marks
from games.drawing.overlays import arrow_art, battle_dice_art
from games.table.choices import purchase_kind
from games.table.focus import Focus
from games.table.reader import Reader
from games.table.sheet_contents import Contents, Piece, SheetContents

MOST_ISLANDS, MOST_LANES = 40, 100  # on a larger map, the page asks for each island


def prebuilt_sheets(reader: Reader, focus: Focus, at_rest: Marks) -> SafeString:
    """JSON, for an attribute in single quotes. `at_rest` is what is marked with no sheet open."""
    board, choices, planning = reader.table.state.board, reader.choices, reader.planning
    contents, packer = SheetContents(reader), _Packer(layout_of(board).spots)
    sent: dict[str, Any] = {
        "rest": _map_at_rest(reader, at_rest, packer.places),
        "spoken": {mark: str(words) for mark, words in SPOKEN_MARKS.items()},
    }
    sheets = {}
    if choices and reader.seat is not None:
        sheets["bank"] = contents.bank(reader.seat)
        if len(choices.destinations) > 1:
            sheets["sail"] = contents.boats(choices)
        if reader.user and reader.user.confirm_end_turn and reader.left_to_do():
            sheets["end"] = contents.end_turn()
    if len(board.islands) <= MOST_ISLANDS and len(board.lanes) <= MOST_LANES:
        ids = list(packer.places)
        sent |= {"ids": ids, "sites": packer.islands(reader.castle_sites)}
        if planning and (focus.show == "plan" or not reader.is_to_move):
            sent["plans"] = [packer.sheet(contents.plan(planning, each)) for each in ids]
        if reader.is_to_move or not planning:
            sent["islands"] = [packer.sheet(contents.island(each)) for each in ids]
        if choices:
            for source in choices.destinations:
                voyage = packer.piece(contents.voyage_from(source))
                sent["islands"][packer.places[source]]["boat"] = voyage
            if board.bends and reader.seat is not None:
                sent["detours"] = {
                    f"{packer.places[source]} {packer.places[target]}": arrow_art(
                        Arrow(source, target, "sailed", reader.seat), board
                    )
                    for source, targets in choices.destinations.items()
                    for target in targets
                    if detour(board, source, target)
                }
            # No link leads to the sheet of something that the player can't afford.
            for kind in dict.fromkeys(purchase_kind(each.action) for each in choices.affordable):
                sheets[kind] = contents.sites(choices, kind)
    sent["sheets"] = {name: packer.sheet(each) for name, each in sheets.items()}
    pieces = ",".join(map(_quoted, packer.pieces))
    return mark_safe(f'{_for_attribute(sent)[:-1]},"pieces":[{pieces}]}}')


class _Packer:
    """Numbers the islands and the pieces."""

    def __init__(self, islands: Iterable[str]) -> None:
        self.places = {island: place for place, island in enumerate(islands)}
        self.pieces: dict[str, int] = {}

    def islands(self, islands: Iterable[str]) -> list[int]:
        return [self.places[island] for island in islands]

    def piece(self, piece: Piece) -> int | tuple[object, int]:
        if isinstance(piece, str):
            return self.pieces.setdefault(piece, len(self.pieces))
        return self.piece(piece.html), self.places[piece.island]

    def sheet(self, contents: Contents) -> dict[str, Any]:
        packed: dict[str, Any] = {"title": contents.title}
        for section in ("head", "voyages", "tiles", "tail"):
            if pieces := getattr(contents, section):
                packed[section] = list(map(self.piece, pieces))
        if contents.lit:
            packed["lit"] = self.islands(contents.lit)
        return packed


def _map_at_rest(reader: Reader, marks: Marks, places: dict[str, int]) -> dict[str, Any]:
    """What the map shows again when a sheet is closed."""
    board = reader.table.state.board
    marks = replace(marks, planned=reader.planning.ghosts if reader.planning else {})
    drawn = [arrow_art(arrow, board) for arrow in marks.arrows if arrow.kind != "attack"]
    return {
        "marks": {places[island]: mark for island, mark in marks.islands.items()},
        "under": "".join(under for under, _ in drawn),
        "over": battle_dice_art(marks, board) + "".join(over for _, over in drawn),
    }


def _for_attribute(value: object) -> str:
    text = json.dumps(value, ensure_ascii=False, separators=(",", ":"), check_circular=False)
    return text.replace("&", "&amp;").replace("'", "&#39;").replace(">", "&gt;")


_quoted = lru_cache(maxsize=8192)(_for_attribute)
