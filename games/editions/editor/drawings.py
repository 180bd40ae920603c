"""A drawing is a map's JSON as the editor holds it. This opens one, checks it and saves it."""

from dataclasses import replace
from typing import Any

from django.db import transaction

from accounts.models import User
from games.drawing.layout import layout_of
from games.editions import changes
from games.engine.board import Board, Island, Point
from games.engine.board_format import board_to_json, islands_cut_off
from games.engine.errors import Refusal
from games.engine.fields import parse_json
from games.engine.rules import STANDARD_RULES
from games.engine.setup import SEAT_COUNTS, seat_counts
from games.maps.json_maps import draft_from_json
from games.maps.reading import read_map_file
from games.models import Edition
from languages.formats import either
from languages.messages import Message, t

Drawing = dict[str, Any]
LEAST_SIDE, MOST_SIDE = 400, 20_000  # the editor draws in whole units
_MOST_NAMED = 3


class NewerSave(Refusal):
    def __init__(self, digest: str) -> None:
        why = Message("This edition's map has been changed since you began.")
        super().__init__("newer_save", why)
        self.digest = digest


class _CutOff(Refusal):
    def __init__(self, islands: list[Island]) -> None:
        if len(islands) > _MOST_NAMED:
            message = Message(
                "Join the {count} marked island to the rest of the map with lanes.",
                "Join the {count} marked islands to the rest of the map with lanes.",
                count=len(islands),
            )
        else:
            names = [island.name for island in islands]
            message = Message("No lanes lead from the rest of the map to {islands}.", islands=names)
        super().__init__("cut_off", message)
        self.islands = islands


def blank() -> Drawing:
    """With no "diagonals", the opposite islands are worked out as the map is read."""
    empty: Drawing = {"islands": [], "lanes": [], "bends": []}
    return {"name": t("My map"), "width": 1000, "height": 1000, **empty}


def drawing_of(board: Board) -> Drawing:
    """The map with its islands where games show them."""
    if not board.is_hand_drawn:
        layout = layout_of(board)
        islands = {
            key: replace(spot.island, x=spot.x, y=spot.y) for key, spot in layout.spots.items()
        }
        board = replace(board, width=layout.width, height=layout.height, islands=islands)
    elif not LEAST_SIDE <= max(board.width, board.height) <= MOST_SIDE:
        board = _scaled(board, layout_of(board).scale)
    return {"bends": [], **board_to_json(board)}


def _scaled(board: Board, scale: float) -> Board:
    def scaled(*points: Point) -> tuple[Point, ...]:
        return tuple((round(x * scale), round(y * scale)) for x, y in points)

    islands = {}
    for key, island in board.islands.items():
        [(x, y)] = scaled((island.x, island.y))
        islands[key] = replace(island, x=x, y=y, coast=scaled(*island.coast))
    [(width, height)] = scaled((board.width, board.height))
    bends = tuple(replace(bend, via=scaled(*bend.via)) for bend in board.bends)
    return replace(board, width=width, height=height, islands=islands, bends=bends)


def verdict_on(text: str) -> dict[str, Any]:
    """Why the drawing can't be saved, or else who can play on it."""
    try:
        board = _read(text)
    except Refusal as refusal:
        cut_off = refusal.islands if isinstance(refusal, _CutOff) else []
        return {"error": refusal.message, "cut_off": [island.id for island in cut_off]}
    suited = seat_counts(board)
    return {
        # Translators: {numbers} is as in "2" or "2, 3 or 4".
        "ready": t("This map is ready for {numbers} players.", numbers=either(suited)),
        "warnings": [_why_not(seats) for seats in SEAT_COUNTS if seats not in suited],
        "opposite": board.diagonals,
    }


def _why_not(seats: int) -> str:
    if seats == 2:
        return t("2 players can't start, because the map has no pair of opposite islands.")
    return t(
        "{count} player can't start, because they could run out of places for castles.",
        "{count} players can't start, because they could run out of places for castles.",
        count=seats,
    )


def _read(text: str) -> Board:
    """Reads it as a map file, but points at islands that are cut off instead of at their rows."""
    try:
        return read_map_file(text.encode())
    except Refusal:
        if cut_off := _cut_off(text):
            raise _CutOff(cut_off) from None
        raise


def _cut_off(text: str) -> list[Island]:
    try:
        draft = draft_from_json(parse_json(text))
    except Refusal:
        return []
    islands = {
        each.id: Island(each.id, each.name, 0, 0, each.number, each.resource)
        for each in draft.islands
    }
    board = Board("", "", 1, 1, islands, tuple(draft.lanes), ())
    return islands_cut_off(board)


def save_as_new(user: User, text: str, like: Edition | None) -> Edition:
    return changes.create(user, _read(text), like.rules if like else STANDARD_RULES)


def save(user: User, edition: Edition, text: str, base: str) -> Edition:
    """`base` is the digest of the map that the edition had when this drawing began."""
    board = _read(text)
    with transaction.atomic():
        User.objects.select_for_update(no_key=True).get(pk=user.pk)
        newest = user.editions.filter(pk=edition.pk).first()
        if newest and newest.copy_id != base:
            raise NewerSave(newest.copy_id)
        return changes.update(user, edition, board=board)
