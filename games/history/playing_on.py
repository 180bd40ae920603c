"""Starts a new game against bots from a position of an ended game or an uploaded record."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from itertools import islice
from typing import Any, cast

from django.db import transaction

from accounts.models import User
from accounts.rate_limits import Limit
from accounts.text_direction import plain
from games.engine.errors import Refusal
from games.engine.records import replay
from games.engine.state import State
from games.history.logs import UploadLog
from games.history.review.running_games import repeats_running_game
from games.lobby import seating
from games.lobby.upload_quota import check_quota
from games.models import Action, Actor, Game, Player, UploadedRecord
from games.models.setup import Setup
from games.play import endings, turns
from games.store.access import NOBODY
from games.store.locking import locked
from games.store.log import actions_not_undone, copy_log, position_at
from games.store.table import Table
from languages.messages import Message

# The log is copied while the database is locked. Real games have a few hundred entries.
MAX_ENTRIES_COPIED = 5000
PLAYING_ON = Limit(
    "play-on", 30, timedelta(hours=1), Message("You have started many games from replays.")
)
_RECORD_CHECKS = Limit(
    "play-on-checks", 60, timedelta(hours=1), Message("You have tried many game files.")
)


def play_on(user: User, source: Game, seq: int, seat: int, level: str) -> Table:
    """Starts a game with the user in `seat`, from entry `seq` of a game that they may see."""
    if not (source.is_over and source.started_at):
        raise Refusal("not_over", "You can play on from a game once it is over.")
    seq = actions_not_undone(source).filter(seq__lte=seq).values_list("seq", flat=True).last() or 0
    _check_length(seq)
    state = position_at(source, seq)
    with _new_game(user, source, state, seat, level) as table:
        table.game.played_on_from = source
        table.game.audience = source.audience and NOBODY  # Its log names the source's players.
        copy_log(source, table.game, seq)
        table.lay_out(state)
    return table


def play_on_record(user: User, upload: UploadedRecord, step: int, seat: int, level: str) -> Table:
    """Starts a game from an upload's action number `step`. The game outlasts the upload."""
    _check_length(step)
    _RECORD_CHECKS.spend(user)
    check_quota(user)  # The game keeps its own copy of the map.
    log = UploadLog(upload)
    # Or anyone could download a running game, and see what the bots make of its position.
    if repeats_running_game(log, [user.pk, upload.owner_id]):
        raise Refusal(
            "not_over",
            "This looks like a game that is still being played. Try again once it is over.",
        )
    record = log.record()
    steps = list(islice(replay(record), step))
    with _new_game(user, upload, steps[-1].state if steps else log.start, seat, level) as table:
        names = [plain(name) for name in log.names]
        table.game.played_on_record = {"names": names, "exits": log.narrator.exits}
        for made, action in zip(steps, record.actions, strict=False):
            request = dict(cast(dict[str, Any], action))
            actor = Actor(request.pop("by", Actor.PLAYER))
            table.append(made.seat, actor, request, (made.state, made.events))
        Action.objects.bulk_create(table.appended)
    return table


def _check_length(entries: int) -> None:
    if entries > MAX_ENTRIES_COPIED:
        raise Refusal(
            "too_late_in_game",
            Message(
                "You can play on only from a game's first move.",
                "You can play on only from a game's first {count} moves.",
                count=MAX_ENTRIES_COPIED,
            ),
        )


@contextmanager
def _new_game(
    user: User, source: Game | UploadedRecord, state: State, seat: int, level: str
) -> Iterator[Table]:
    """Gives a Table with an empty log, which the caller brings up to `state`."""
    seats = len(state.hands)
    if not 0 <= seat < seats:
        raise Refusal("no_such_seat", "That game has no such seat.")
    if state.phase == "over":
        raise Refusal("game_over", "The game is over at that point. Choose an earlier one.")
    if seat in state.out:
        raise Refusal("out_of_game", "That player is out of the game by then. Choose another.")
    setup = Setup(
        seats=seats,
        bots=(level,) * (seats - 1),
        board=state.board,
        rules=state.rules,
        is_public=False,
    )
    with transaction.atomic(), locked(seating.new_game_row(user, setup).pk) as table:
        seating.check_room_for(user)
        PLAYING_ON.spend(user)  # in the transaction, so that only a game that is made counts
        # The copied log leads on from the source's opening, and from no other.
        table.game.opening, table.game.house_rules = source.opening, source.house_rules
        for each in range(seats):
            table.add_player(Player(user=user) if each == seat else Player(bot=level))
        seating.set_up(table)
        yield table
        for gone in table.state.out:
            endings.mark_left(table, table.players[gone])
        table.players[seat].last_move_seq = table.game.inherited = table.game.seq
        turns.begin(table)
