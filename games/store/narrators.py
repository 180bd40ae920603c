"""Builds a game's Narrator, with what the log alone can't tell of its players."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache, partial
from typing import Protocol

from accounts.models import User
from accounts.text_direction import isolated
from games.models import Cause, Game, Outcome, Player
from games.narration import GAVE_UP, Narrator
from games.store.table import Table, load_table
from languages.messages import t

_MOST_GAMES_BACK = 3


def narrator_of(table: Table, user_id: int | None = None, games_back: int = 0) -> Narrator:
    game, reader = table.game, table.player_of(user_id)
    winner = None if game.winner is None else table.players[game.winner]
    narrator = Narrator(
        table.state.board,
        table.names,
        reader.seat if reader else None,
        exits=[exit_of(each) for each in table.players],
        winning_side=winning_side(winner.outcome, winner.stood_in) if winner else "",
        is_unplayed=is_unplayed(table.players),
        predecessors=_predecessors(table),
    )
    if not game.inherited:
        return narrator
    earlier = cache(partial(_of_source, game, narrator, user_id, games_back + 1))
    return replace(narrator, inherited=game.inherited, earlier=earlier)


def exit_of(player: Player) -> str:
    """Why the seat is out, or is about to be."""
    if player.bot and player.out_because == Cause.RESIGNATION:
        return GAVE_UP
    return player.why_leaving if player.leaving and player.is_in else player.out_because


class _Seat(Protocol):
    @property
    def left_out(self) -> bool: ...


def is_unplayed(seats: Sequence[_Seat]) -> bool:
    """Whether the game ended before two sides had played, so that nobody is said to have won."""
    return bool(seats) and all(seat.left_out for seat in seats)


def winning_side(outcome: str, stood_in: bool) -> str:
    """What is told as the winner if the winning seat's player lost: "stand-in" or "seat"."""
    return "" if outcome != Outcome.LOST else "stand-in" if stood_in else "seat"


def _predecessors(table: Table) -> list[tuple[int, int, str]]:
    had = [(seq, each.seat_number, pk) for each in table.players for seq, pk in each.predecessors]
    users = User.objects.in_bulk([pk for _, _, pk in had])  # no query if there are none
    return [(seq, seat, users[pk].display_name) for seq, seat, pk in sorted(had, reverse=True)]


def _of_source(game: Game, later: Narrator, user_id: int | None, games_back: int) -> Narrator:
    if upload := game.played_on_record:
        return Narrator(later.board, [*map(isolated, upload["names"])], exits=upload["exits"])
    if game.played_on_from_id and games_back <= _MOST_GAMES_BACK:
        return narrator_of(load_table(game.played_on_from_id), user_id, games_back)
    names = [t("Player {number}", number=seat + 1) for seat in range(game.seats)]
    return Narrator(later.board, names)
