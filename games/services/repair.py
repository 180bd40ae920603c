"""Checking a game's rows against its log, and putting them right."""

from django.db import transaction

from games.engine.position import changes_between, fold
from games.engine.state import State
from games.models import Game, Status
from games.services import endings, turns
from games.services.locking import locked
from games.store.boards import start_of
from games.store.log import fold_log
from games.store.table import Table, load_table


def differences(game_id: str) -> list[str]:
    """In words for staff; empty if the rows are what the log leads to."""
    with transaction.atomic():
        table = load_table(game_id, lock=True)
        if not table.has_started:
            return []
        game, start = table.game, start_of(table.game)
        found, state, length, dice = [], start, 0, 0
        for length, (entry, state) in enumerate(fold_log(game), start=1):
            dice += len(entry.request.get("dice", ()))
            if entry.seq != length:
                return [f"entry {length} of the log is missing"]
            if entry.snapshot is not None and fold(start, entry.snapshot) != state:
                found.append(f"the snapshot at entry {length} differs from the log")
    if length != game.seq:
        found.append(f"the log has {length} entries, but the game counts {game.seq}")
    if dice != game.dice_drawn and not game.played_on_from_id:
        found.append(f"the log has {dice} dice, but the game counts {game.dice_drawn}")
    found += [
        f"by the log, {field} should be {value}"
        for field, value in changes_between(table.state, state).items()
    ]
    return found


def rebuild(game_id: str) -> Table:
    """Writes the position that the log leads to over the rows."""
    with locked(game_id) as table:
        game, awaited = table.game, table.game.seat
        if table.has_started:
            table.lay_out(_refold(game))
            game.undoable = []
            table.touch()
            if game.status == Status.RUNNING and table.state.phase == "over":
                endings.finish(table)
            elif game.status == Status.RUNNING and game.seat != awaited:
                turns.begin(table)
    return table


def _refold(game: Game) -> State:
    state, game.seq, dice = start_of(game), 0, 0
    for entry, after in fold_log(game):
        state, game.seq, dice = after, entry.seq, dice + len(entry.request.get("dice", ()))
    if not game.played_on_from_id:
        game.dice_drawn = dice
    return state
