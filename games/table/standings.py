"""The strip of players: each one's name, cards and anything else worth knowing."""

from collections.abc import Iterator
from typing import NamedTuple

from games.engine.cards import Cards
from games.engine.state import State
from games.engine.victory import conquest_progress
from games.models import Cause, Outcome, Player
from games.narration import GAVE_UP
from games.play.result_text import ORDINALS
from games.store.narrators import exit_of, is_unplayed
from games.store.table import Table

_NEAR_CONQUEST = 2 / 3
_EXITS: dict[str, str] = {
    Cause.RESIGNATION: "resigned",
    GAVE_UP: "gave up",
    Cause.FORFEIT: "missed turns",
    Cause.ACCOUNT_CLOSED: "account closed",
    Cause.WITHDRAWAL: "withdrew",
}


class Standing(NamedTuple):
    seat: int
    name: str
    username: str  # empty for a seat with no profile
    hand: Cards | None  # None once it no longer matters
    tags: tuple[str, ...]
    is_reader: bool
    is_to_move: bool


def standings(table: Table, reader: Player | None) -> list[Standing]:
    rows = []
    for seat, (player, name) in enumerate(zip(table.players, table.names, strict=True)):
        plays_on = player.is_in and table.mover is not None
        hand, tags = None, _tags(player, is_placed=not is_unplayed(table.players))
        if plays_on:
            hand, tags = player.hand, (*tags, *_progress(table.state, seat))
        tags = (*tags, *_whose_device(table, player))
        is_reader, is_to_move = player is reader, player is table.mover
        rows.append(Standing(seat, name, profile_name(player), hand, tags, is_reader, is_to_move))
    return rows


def _whose_device(table: Table, player: Player) -> Iterator[str]:
    """Names a companion's owner, unless everyone is on one device."""
    if player.user and player.is_companion and len({each.keeper_id for each in table.players}) > 1:
        seated = table.player_of(player.keeper_id)
        if owner := seated.user if seated else player.user.owner:
            yield f"with {owner.display_name}"


def _progress(state: State, seat: int) -> Iterator[str]:
    if state.rules.round_limit:
        owned = sum(held.owned for held in state.held_by(seat).values())
        yield "1 island" if owned == 1 else f"{owned} islands"
    bases, needed = conquest_progress(state, seat)
    if bases >= needed * _NEAR_CONQUEST:
        yield f"{bases} of {needed} bases"


def profile_name(player: Player) -> str:
    user = None if player.is_companion else player.user
    return user.username if user and user.is_active and not user.is_guest else ""


def _tags(player: Player, is_placed: bool) -> tuple[str, ...]:
    place = "winner" if player.outcome == Outcome.WON else ORDINALS.get(player.place or 0, "")
    tags = (
        "stand-in" if player.stood_in else "",
        place if is_placed else "",
        "" if player.is_in else _EXITS.get(exit_of(player), "" if place else "out"),
    )
    return tuple(tag for tag in tags if tag)
