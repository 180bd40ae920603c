"""Each player's cards, income and progress."""

from typing import NamedTuple

from games.engine.cards import Cards
from games.engine.outlook import expected_income
from games.engine.state import State
from games.engine.victory import conquest_progress
from games.models import Cause, Outcome, Player
from games.play.result_text import ORDINALS
from games.store.table import Table

_EXITS: dict[str, str] = {
    Cause.RESIGNATION: "resigned",
    Cause.FORFEIT: "forfeited",
    Cause.ACCOUNT_CLOSED: "account closed",
    Cause.WITHDRAWAL: "withdrew",
}


class Standing(NamedTuple):
    seat: int
    name: str
    username: str  # empty for a seat with no profile
    tags: tuple[str, ...]
    is_to_move: bool


class Prospects(NamedTuple):
    bases: int
    needed: int
    owned: int | None  # only under a round limit, which owned islands decide
    income: str


def standings(
    table: Table, reader: Player | None
) -> list[tuple[Standing, Prospects | None, Cards]]:
    """In three pieces, which change at different times and so are cached apart."""
    rows = []
    for seat, (player, name) in enumerate(zip(table.players, table.names, strict=True)):
        tags, is_to_move = _tags(player, reader), player is table.mover
        prospects = _prospects(table.state, seat) if player.is_in else None
        rows.append(
            (Standing(seat, name, profile_name(player), tags, is_to_move), prospects, player.hand)
        )
    return rows


def _prospects(state: State, seat: int) -> Prospects:
    owned = None
    if state.rules.round_limit:
        owned = sum(held.owned for held in state.held_by(seat).values())
    # Each of the player's rolls brings a card of its own.
    per_round = state.rules.rolls + sum(expected_income(state, seat).values())
    return Prospects(*conquest_progress(state, seat), owned, f"{per_round:.1f}")


def profile_name(player: Player) -> str:
    user = player.user
    return user.username if user and user.is_active and not user.is_guest else ""


def _tags(player: Player, reader: Player | None) -> tuple[str, ...]:
    place = "winner" if player.outcome == Outcome.WON else ORDINALS.get(player.place or 0, "")
    tags = (
        "you" if player is reader else "",
        "stand-in" if player.stood_in else "",
        place,
        _EXITS.get(player.out_because) or ("" if player.is_in or place else "out"),
    )
    return tuple(tag for tag in tags if tag)
