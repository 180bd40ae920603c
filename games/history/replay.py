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

_STEPS_BEHIND, _STEPS_AHEAD = 24, 8


class StepLines(NamedTuple):
    step: int
    round: int
    lines: list[Line]


class Standing(NamedTuple):
    seat: int
    name: str
    status: str
    islands: int
    hand: tuple[int, ...]


@dataclass(frozen=True)
class Frame:
    step: int
    state: State
    entry: Entry | None  # None at the start
    lines: list[Line]
    marks: Marks
    nearby: list[StepLines]
    standings: list[Standing]
    jumps: dict[str, int]  # where each button leads
    scenes: str = ""  # markup for playback.js


def frame_at(log: Log, step: int) -> Frame:
    entries = list(log.walk(step - _STEPS_BEHIND, step + _STEPS_AHEAD))
    entry = next((each for each in entries if each.step == step), None)
    state, nearby, outline = entry.after if entry else log.start, tell(log, entries), log.outline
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
    marked = range((jumps["turn_back"] if ends_turn else step - 1) + 1, step + 1)
    events = [event for each in entries if each.step in marked for event in each.events]
    narrator = log.narrator.at(step)
    scenes = script([ScriptStep(step, entry.events, entry.before)] if entry else [], narrator)
    return Frame(
        step=step,
        state=state,
        entry=entry,
        lines=next((told.lines for told in nearby if told.step == step), []),
        marks=marks_of(events, narrator),
        nearby=nearby,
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
    status = {state.seat: "To move", state.winner: narrator.winners_badge}
    status |= dict.fromkeys(state.out, "Out")
    return [
        Standing(seat, name, status.get(seat, ""), len(state.held_by(seat)), state.hands[seat])
        for seat, name in enumerate(narrator.names)
    ]
