"""What the reader has opened. It lives in the query string, so that plain links can change it."""

from collections.abc import Mapping
from typing import NamedTuple
from urllib.parse import urlencode

from games.engine.board import Board

SHEETS = ("bank", "call_off", "end", "offer", "plan", "resign", "sail", "suggestion")
PURCHASE_KINDS = ("boat", "village", "city", "army", "defense", "upgrade")


class Focus(NamedTuple):
    island: str = ""
    boat: str = ""  # the island of the boat that was chosen before `island`
    show: str = ""  # one of SHEETS or PURCHASE_KINDS
    counter: str = ""  # the offer that a new one answers

    @property
    def query(self) -> str:
        return urlencode({key: value for key, value in self._asdict().items() if value})


NO_FOCUS = Focus()


def read_focus(query: Mapping[str, object], board: Board) -> Focus:
    """Whatever makes no sense here, as in a mangled link, is left out."""
    island, boat, show, counter = (str(query.get(key, "")) for key in Focus._fields)
    if island in board.islands:
        return Focus(island, boat if boat in board.islands else "", show if show == "plan" else "")
    if show in SHEETS or show in PURCHASE_KINDS:
        is_key = counter.isascii() and counter.isdigit() and len(counter) < 19
        return Focus(show=show, counter=counter if is_key else "")
    return NO_FOCUS
