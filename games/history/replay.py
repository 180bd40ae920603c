"""What the replay shows at one step."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from django.utils.safestring import mark_safe

from games.drawing.marks import Marks, marks_of
from games.drawing.scenes import ScriptStep, script, script_markup
from games.engine.state import State
from games.history.logs import Entry, Log
from games.narration import Line, Narrator

MOVES_A_PAGE = 100
_MOST_STEPS_MARKED = 24


class StepLines(NamedTuple):
    step: int
    round: int
    lines: list[Line]


class Standing(NamedTuple):
    seat: int
    name: str
    is_out: bool
    islands: int
    hand: tuple[int, ...]


@dataclass(frozen=True)
class Frame:
    step: int
    state: State
    entry: Entry | None  # None at the start
    lines: list[Line]
    marks: Marks
    page: range  # the steps that the list of moves holds
    moves: list[StepLines] | None  # None if the reader has them
    standings: list[Standing]
    jumps: dict[str, int]  # where each button leads
    scenes: str = ""  # markup for playback.js

    @property
    def page_name(self) -> str:
        return _name(self.page)


def frame_at(log: Log, step: int, listed: str | None = None) -> Frame:
    """`listed` is the `page_name` of the moves that the reader has already."""
    outline, before = log.outline, max(step - 1, 0) // MOVES_A_PAGE * MOVES_A_PAGE
    page = range(before + 1, min(before + MOVES_A_PAGE, outline.length) + 1)
    is_listed, first = listed == _name(page), step - _MOST_STEPS_MARKED
    entries = list(
        log.walk(first, step) if is_listed else log.walk(min(first, page.start), page.stop - 1)
    )
    entry = next((each for each in entries if each.step == step), None)
    state = entry.after if entry else log.start
    jumps = {
        "start": 0,
        "end": outline.length,
        "action_back": max(step - 1, 0),
        "action_on": min(step + 1, outline.length),
    }
    stops = {"turn": outline.turns, "round": outline.rounds, "battle": outline.battles}
    for unit, steps in stops.items():
        earlier, later = bisect_left(steps, step), bisect_right(steps, step)
        first, last = (step, step) if unit == "battle" else (0, outline.length)
        jumps[f"{unit}_back"] = steps[earlier - 1] if earlier else first
        jumps[f"{unit}_on"] = steps[later] if later < len(steps) else last
    # The end of a turn happens on no island, so it shows what the whole turn did.
    ends_turn = entry and entry.events and entry.events[0]["kind"] == "turn_ended"
    marked = range(max(jumps["turn_back"] + 1, first) if ends_turn else step, step + 1)
    events = [event for each in entries if each.step in marked for event in each.events]
    narrator = log.narrator.at(step)
    scenes = script([ScriptStep(step, entry.events, entry.before)] if entry else [], narrator)
    return Frame(
        step=step,
        state=state,
        entry=entry,
        lines=narrator.lines(entry.events, entry.actor) if entry else [],
        marks=marks_of(events, narrator),
        page=page,
        moves=None if is_listed else tell(log, (each for each in entries if each.step in page)),
        standings=_standings(state, log.narrator),
        jumps=jumps,
        scenes=mark_safe(script_markup(scenes, anew=True)),
    )


def tell(log: Log, entries: Iterable[Entry]) -> list[StepLines]:
    return [
        StepLines(
            entry.step,
            entry.before.round,
            log.narrator.at(entry.step).lines(entry.events, entry.actor),
        )
        for entry in entries
    ]


def _standings(state: State, narrator: Narrator) -> list[Standing]:
    return [
        Standing(seat, name, seat in state.out, len(state.held_by(seat)), state.hands[seat])
        for seat, name in enumerate(narrator.names)
    ]


def _name(page: range) -> str:
    return f"{page.start}-{page.stop - 1}"
