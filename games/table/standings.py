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
from languages.messages import Message, t

_NEAR_CONQUEST = 2 / 3
_EXITS: dict[str, Message] = {
    Cause.RESIGNATION: Message("resigned", context="why a player is out"),
    GAVE_UP: Message("gave up", context="why a player is out"),
    Cause.FORFEIT: Message("missed turns", context="why a player is out"),
    Cause.ACCOUNT_CLOSED: Message("account closed", context="why a player is out"),
    Cause.WITHDRAWAL: Message("withdrew", context="why a player is out"),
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
            # Translators: Under a player who plays on the device of {name}.
            yield t("with {name}", name=owner.display_name)


def _progress(state: State, seat: int) -> Iterator[str]:
    if state.rules.round_limit:
        owned = sum(held.owned for held in state.held_by(seat).values())
        yield t("{count} island", "{count} islands", count=owned)
    bases, needed = conquest_progress(state, seat)
    if bases >= needed * _NEAR_CONQUEST:
        # Translators: A player has {held} of the {count} that win the game.
        yield t("{held} of {count} base", "{held} of {count} bases", held=bases, count=needed)


def profile_name(player: Player) -> str:
    user = None if player.is_companion else player.user
    return user.username if user and user.is_active and not user.is_guest else ""


def _tags(player: Player, is_placed: bool) -> tuple[str, ...]:
    place = t("winner") if player.outcome == Outcome.WON else ORDINALS.get(player.place or 0, "")
    tags = [t("stand-in") if player.stood_in else "", place if is_placed else ""]
    if not player.is_in:
        # Translators: Under a player who is out of the game.
        tags.append(_EXITS.get(exit_of(player), "" if place else t("out")))
    return tuple(str(tag) for tag in tags if tag)
