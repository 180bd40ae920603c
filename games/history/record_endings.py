"""What a record's moves alone can't tell: why a seat was resigned, and whether its player won."""

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import Any, TypedDict

from games.models import Actor, Cause
from games.models.limits import MISSES_TO_FORFEIT
from games.store.narrators import narrator_of
from games.store.table import Table

_LEAVINGS = (Cause.RESIGNATION, Cause.FORFEIT, Cause.ACCOUNT_CLOSED, Cause.WITHDRAWAL)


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
            if reason in _LEAVINGS:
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
        elif by in (Actor.STAND_IN, Actor.CLOCK):
            in_mid_turn.add(seat)
        if kind in ("end_turn", "place_castle"):
            misses[seat] = misses[seat] + 1 if seat in in_mid_turn else 0
            in_mid_turn.discard(seat)
    is_taken_over = misses[winner] + (winner in in_mid_turn) >= MISSES_TO_FORFEIT
    return {"exits": exits, "winning_side": "stand-in" if is_taken_over else ""}
