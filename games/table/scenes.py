"""Which of the log's entries the game page plays on its board."""

from collections.abc import Sequence

from django.utils.safestring import SafeString, mark_safe

from games.drawing.scenes import Step, script, script_markup
from games.engine.position import fold
from games.models import Actor
from games.store.log import positions_before
from games.store.table_queries import Entry
from games.table.log import Recent
from games.table.reader import Reader


def scenes_for(reader: Reader, recent: Recent, seen: int | None, just_made: bool) -> SafeString:
    """An open page gets the story's entries that it hasn't `seen`."""
    game, player, facts = reader.table.game, reader.player, {}
    entries = recent.entries
    if seen is None:
        missed = [each for each in entries if player and each.seq > player.last_move_seq]
        entries, facts = missed or entries, {"waits": not missed}
    else:
        entries = [each for each in entries if each.seq > seen]
        if len(entries) < game.seq - seen:  # as after an undo
            facts = {"anew": True}
    steps = _steps(reader, entries, just_made) if entries else []
    is_whole = len(entries) == len(recent.entries)
    scenes = script(steps, reader.narrator, recent.earlier if is_whole else "")
    return mark_safe(script_markup(scenes, **facts))


def _steps(reader: Reader, entries: Sequence[Entry], just_made: bool) -> list[Step]:
    table = reader.table
    if just_made and (state := table.state_as_loaded):
        before = {}
        for action in table.appended:
            before[action.seq], state = state, fold(state, action.changes)
    else:
        before = positions_before(table.game, entries[0].seq, entries[-1].seq)
    by_hand = reader.seat, Actor.PLAYER
    return [
        Step(each.seq, each.events, before[each.seq], (each.seat, each.actor) == by_hand)
        for each in entries
    ]
