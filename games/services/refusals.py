"""Refusals that callers tell apart from an illegal move."""

from games.engine.errors import Refusal


class StaleMove(Refusal):
    def __init__(self) -> None:
        super().__init__("stale", "The game has moved on since you last saw it. Nothing was done.")


class NoSeat(Refusal):
    def __init__(self) -> None:
        super().__init__("no_seat", "You have no seat in this game.")
