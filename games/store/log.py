"""Reading a game's log."""

from collections.abc import Iterator

from django.db.models import QuerySet

from games.engine.position import fold
from games.engine.state import State
from games.models import Action, Game
from games.store.boards import start_of

SNAPSHOT_EVERY = 100


def standing_actions(game: Game) -> QuerySet[Action]:
    """The log in order, without undos and what they undid. It is what a record holds."""
    log = Action.objects.filter(game=game, seq__lte=game.seq)
    undone = log.filter(undoes__isnull=False).values("undoes")
    return log.filter(undoes__isnull=True).exclude(seq__in=undone).order_by("seq")


def position_at(game: Game, seq: int) -> State:
    """The position after entry `seq`, or at the start for 0. It folds from the last snapshot."""
    state = start_of(game)
    entries = Action.objects.filter(game=game, seq__range=(seq - seq % SNAPSHOT_EVERY, seq))
    for snapshot, changes in entries.order_by("seq").values_list("snapshot", "changes"):
        state = fold(state, changes if snapshot is None else snapshot)
    return state


def fold_log(game: Game) -> Iterator[tuple[Action, State]]:
    """Every entry with the position after it, trusting no snapshot."""
    state = start_of(game)
    for entry in Action.objects.filter(game=game).order_by("seq"):
        state = fold(state, entry.changes)
        yield entry, state
