"""Skips a game or map that can't be read, so that work on the others goes on."""

import logging
from collections.abc import Callable
from typing import TypeVar

from django.db import InterfaceError, OperationalError

from games.engine.board import Board, Island
from games.store.boards import board_of

logger = logging.getLogger(__name__)

_Result = TypeVar("_Result")

_UNREADABLE_MAP = Board(
    id="unreadable",
    name="Unreadable map",
    width=1,
    height=1,
    islands={"?": Island("?", "?", 0, 0, 1, "wood")},
    lanes=(),
    diagonals=(),
)


def unless_damaged(key: str, work: Callable[[str], _Result]) -> _Result | None:
    """`work(key)` for a game's id or a map's digest, or None if that fails."""
    try:
        return work(key)
    except (InterfaceError, OperationalError):
        raise  # the database's fault and not this row's
    except Exception:
        logger.exception("%s can't be read, and was passed over", key)
        return None


def board_for_lists(digest: str) -> Board:
    """The map with this digest. If it is damaged, a placeholder that nobody can play on."""
    return unless_damaged(digest, board_of) or _UNREADABLE_MAP
