"""The game's log as the page tells it, and plays it on the map."""

from collections.abc import Sequence
from typing import NamedTuple

from django.utils.safestring import SafeString, mark_safe

from games.drawing.marks import Marks, marks_of
from games.drawing.scenes import ScriptStep, script, script_markup
from games.engine.events import Attacked
from games.engine.position import fold
from games.models import Actor
from games.narration import Line, Narrator
from games.store.log import positions_before
from games.store.table_queries import LogEntry
from games.table.reader import Reader

LONGEST_STORY = 60  # entries, for each roll of a turn
SHORTEST_STORY = 12
_MOST_ARROWS = 6
_UNREMARKABLE = ("turn_ended", "combat_began", "turn_began")


class Told(NamedTuple):
    seq: int
    round: int
    line: Line


class Recent(NamedTuple):
    """What happened since the reader's last turn, or failing that the latest moves."""

    entries: Sequence[LogEntry]
    is_since_last_turn: bool = True
    earlier: str = ""  # counts what a story that is too long leaves out


class Throw(NamedTuple):
    die: int
    bonus: str
    total: int


class BattleSummary(NamedTuple):
    text: str
    throws: tuple[Throw, ...]
    verdict: str  # "won" or "lost"
    fresh: bool  # not seen before, and so worth a little motion


def in_short(entries: Sequence[LogEntry], narrator: Narrator) -> list[Told]:
    """Leaves out what goes without saying, unless the clock or a standing order did it."""
    telling = [
        entry
        for entry in entries
        if entry.actor not in ("player", "bot", "plan")
        or any(event["kind"] not in _UNREMARKABLE for event in entry.events)
    ]
    return [
        Told(entry.seq, entry.round, line)
        for entry in telling
        for line in narrator.at(entry.seq).lines(entry.events, entry.actor)
    ]


def standing(entries: Sequence[LogEntry]) -> list[LogEntry]:
    undone = {entry.undoes for entry in entries}
    return [entry for entry in entries if not entry.undoes and entry.seq not in undone]


def story_marks(entries: Sequence[LogEntry], narrator: Narrator | None = None) -> Marks:
    marks = marks_of((event for entry in entries for event in entry.events), narrator)
    # A whole round's voyages would bury the map, so the latest get the room that battles leave.
    marks.arrows.sort(key=lambda arrow: arrow.kind != "sailed")
    battles = sum(arrow.kind != "sailed" for arrow in marks.arrows)
    del marks.arrows[: -max(_MOST_ARROWS, battles)]
    return marks


def battle_in(entry: LogEntry, narrator: Narrator, fresh: bool) -> BattleSummary | None:
    for event in entry.events:
        if event["kind"] == "attacked":
            text = " ".join(narrator.at(entry.seq).sentences(entry.events, entry.actor))
            return BattleSummary(text, _throws(event), "won" if event["won"] else "lost", fresh)
    return None


def _throws(battle: Attacked) -> tuple[Throw, ...]:
    return tuple(
        Throw(die, f"{bonus:+}".replace("-", "−"), die + bonus)
        for die, bonus in zip(battle["dice"], (battle["army"], battle["bonus"]), strict=False)
    )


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


def _steps(reader: Reader, entries: Sequence[LogEntry], just_made: bool) -> list[ScriptStep]:
    table = reader.table
    if just_made and (state := table.state_as_loaded):
        before = {}
        for action in table.appended:
            before[action.seq], state = state, fold(state, action.changes)
    else:
        before = positions_before(table.game, entries[0].seq, entries[-1].seq)
    by_hand = reader.seat, Actor.PLAYER
    return [
        ScriptStep(each.seq, each.events, before[each.seq], (each.seat, each.actor) == by_hand)
        for each in entries
    ]
