"""Checks a game's rows against its log, and puts them right."""

from collections.abc import Callable
from dataclasses import dataclass, field

from django.db import transaction

from games.engine.position import Changes, changes_between, fold
from games.engine.state import State
from games.models import Game, LogSummary, Review, Status
from games.play import endings, turns
from games.store.boards import opening_differences, start_of
from games.store.locking import locked
from games.store.log import SNAPSHOT_EVERY, fold_log, position_at
from games.store.table import Table, load_table


@dataclass
class _Folding:
    """A walk along a log. Most of it is done without the lock, and only the last of it with."""

    state: State | None = None
    seq: int = 0
    dice: int = 0
    missing: int | None = None
    bad_snapshots: list[int] = field(default_factory=list)

    def go_on(self, game: Game) -> State:
        start = start_of(game)
        for entry, state in fold_log(game, self.seq, self.state):
            if entry.seq != self.seq + 1:
                self.missing = self.missing or self.seq + 1
            if entry.snapshot is not None and not _is_snapshot_of(state, entry.snapshot, start):
                self.bad_snapshots.append(entry.seq)
            self.state, self.seq = state, entry.seq
            self.dice += len(entry.request.get("dice", ()))
        return self.state or start


def differences(game_id: str, latest: int | None = None) -> list[str]:
    """Lists, in words for staff, how a game's rows differ from what the rules and its log lead to.

    With `latest`, it trusts the log up to a snapshot at least so many entries before its end.
    """
    game, folding = load_table(game_id).game, _Folding()
    trusted = 0 if latest is None else max(game.seq - latest, 0) // SNAPSHOT_EVERY * SNAPSHOT_EVERY
    if trusted:
        folding = _Folding(position_at(game, trusted), trusted)
    folding.go_on(game)
    with transaction.atomic():
        table = load_table(game_id, lock=True)
        found = opening_differences(game, start_of(game))
        if not table.has_started:
            return found
        game, state = table.game, folding.go_on(table.game)
    if folding.missing:
        return [*found, f"entry {folding.missing} of the log is missing"]
    found += [f"the snapshot at entry {seq} differs from the log" for seq in folding.bad_snapshots]
    if folding.seq != game.seq:
        found.append(f"the log has {folding.seq} entries, but the game counts {game.seq}")
    if folding.dice != game.dice_drawn and not (game.is_played_on or trusted):
        found.append(f"the log has {folding.dice} dice, but the game counts {game.dice_drawn}")
    found += [
        f"by the log, {name} should be {value}"
        for name, value in changes_between(table.state, state).items()
    ]
    return found


def rebuild(game_id: str, note: Callable[[Game], None] = lambda game: None) -> Table:
    """Writes the position that the log leads to over the rows. `note` shares the transaction."""
    folding = _Folding()
    folding.go_on(Game.objects.get(pk=game_id))
    with locked(game_id) as table:
        game, awaited = table.game, table.game.seat
        if table.has_started:
            state, game.seq = folding.go_on(game), folding.seq
            if not game.is_played_on:
                game.dice_drawn = folding.dice
            table.lay_out(state)
            game.undoable = []
            table.touch()
            if game.status == Status.RUNNING and table.state.phase == "over":
                endings.finish(table)
            elif game.status == Status.RUNNING and game.seat != awaited:
                turns.begin(table)
        LogSummary.objects.filter(game=game).delete()
        Review.objects.filter(game=game).delete()
        note(game)
    return table


def _is_snapshot_of(state: State, snapshot: Changes, start: State) -> bool:
    try:
        return fold(start, snapshot) == state
    except (AttributeError, LookupError, TypeError, ValueError):  # no bar to a rebuild
        return False
