"""A new game against bots from a position of an old one."""

from collections.abc import Callable

from django.db import transaction

from accounts.models import User
from games.engine.errors import Refusal
from games.models import Game, Player
from games.selectors._audiences import NOBODY
from games.services import endings, lobby, turns
from games.services.locking import locked
from games.store.boards import board_of, rules_of
from games.store.log import copy_log, position_at, standing_actions
from games.store.table import Table

# The log is copied while the database is locked. Real games have a few hundred entries.
MAX_ENTRIES_COPIED = 5000


def play_on(
    user: User,
    source: Game,
    seq: int,
    seat: int,
    level: str,
    spend: Callable[[], None] = lambda: None,
) -> Table:
    """The user takes `seat` as it stood after entry `seq` of a game that they may see.

    `spend` shares the transaction, so that only a game that is made counts against a limit.
    """
    if not (source.is_over and source.started_at):
        raise Refusal("not_over", "You can play on from a game once it is over.")
    if not 0 <= seat < source.seats:
        raise Refusal("no_such_seat", "That game has no such seat.")
    seq = standing_actions(source).filter(seq__lte=seq).values_list("seq", flat=True).last() or 0
    state = position_at(source, seq)
    if state.phase == "over":
        raise Refusal("game_over", "The game is over at that point. Choose an earlier one.")
    if seat in state.out:
        raise Refusal("out_of_game", "That seat is out of the game by then. Choose another.")
    if seq > MAX_ENTRIES_COPIED:
        raise Refusal(
            "too_late_in_game",
            f"You can play on only from a game's first {MAX_ENTRIES_COPIED:,} actions.",
        )
    setup = lobby.Setup(
        seats=source.seats,
        bots=(level,) * (source.seats - 1),
        board=board_of(source.map_id),
        rules=rules_of(source),
        is_public=False,
    )
    with transaction.atomic(), locked(lobby.new_game_row(user, setup).pk) as table:
        spend()
        lobby.check_room_for(user)
        table.game.played_on_from = source
        table.game.audience = source.audience and NOBODY  # Its log names the source's players.
        # The copied log leads on from the source's opening, and from no other.
        table.game.opening, table.game.house_rules = source.opening, source.house_rules
        for each in range(source.seats):
            table.add_player(Player(user=user) if each == seat else Player(bot=level))
        lobby.set_up(table)
        copy_log(source, table.game, seq)
        table.lay_out(state)
        for gone in table.state.out:
            endings.mark_left(table, table.players[gone])
        table.players[seat].last_move_seq = table.game.inherited = table.game.seq
        turns.begin(table)
    return table
