"""A whole game at a glance: how each side stood round by round, what turned it, and the luck."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple, TypeVar

from games.drawing.charts import Chart, Pin, Series, line_chart
from games.engine.state import State
from games.history.logs import Log
from games.history.luck import Luck
from games.history.summaries import MEASURES, Notes, measured
from games.narration import Narrator

_Item = TypeVar("_Item")

_MOST_ROUNDS_DRAWN = 120
_MOST_TURNING_POINTS = 9
_MOST_CONQUESTS_LISTED = 300


class Moment(NamedTuple):
    step: int
    round: int
    seat: int
    text: str
    decisive: bool  # a player left the game, or it ended


class Figure(NamedTuple):
    title: str
    subtitle: str
    chart: Chart
    rows: list[tuple[int, list[float]]]  # a round, and the values by seat


@dataclass(frozen=True)
class Story:
    state: State
    figures: list[Figure]
    turning_points: list[Moment]
    other_conquests: list[Moment]
    luck: list[Luck]


def story_of(log: Log) -> Story:
    """Works out a game's story, reading only the steps that its stored notes don't cover."""
    notes, state = Notes.stored_for(log), log.start
    for entry in log.walk(min(notes.steps + 1, log.outline.length)):
        state = entry.after
        if entry.step > notes.steps:
            notes.add(entry)
    ends = dict(notes.rounds.items)
    if notes.round not in ends:
        ends[notes.round] = measured(state)
    drawn = spread(list(ends.items()), _MOST_ROUNDS_DRAWN)
    narrator, conquests = log.narrator, notes.conquests.items
    turning = spread(conquests, _MOST_TURNING_POINTS - len(notes.decisive))
    others = [each for each in conquests if each not in turning][:_MOST_CONQUESTS_LISTED]
    chosen = sorted(
        [_moment(narrator, each, decisive=True) for each in notes.decisive]
        + [_moment(narrator, each) for each in turning]
    )
    pins = [Pin(each.round, each.step, each.seat, each.text) for each in chosen]
    return Story(
        state=state,
        figures=[
            _figure(*titles, [(number, values[place]) for number, values in drawn], log.names, pins)
            for place, titles in enumerate(MEASURES)
        ],
        turning_points=chosen,
        other_conquests=[_moment(narrator, each) for each in others],
        luck=[replace(each, name=name) for each, name in zip(notes.luck, log.names, strict=True)],
    )


def _moment(narrator: Narrator, noted: list[Any], decisive: bool = False) -> Moment:
    step, number, actor, events = noted
    lines = narrator.at(step).lines(
        [each for each in events if each["kind"] != "turn_ended"], actor
    )
    return Moment(step, number, lines[0].seat, " ".join(map(str, lines)), decisive)


def _figure(
    title: str,
    subtitle: str,
    rows: list[tuple[int, list[float]]],
    names: Sequence[str],
    pins: list[Pin],
) -> Figure:
    series = [
        Series(name, [(number, values[seat]) for number, values in rows], seat)
        for seat, name in enumerate(names)
    ]
    return Figure(title, subtitle, line_chart(f"{title} by round", "Round", series, pins), rows)


def spread(items: Sequence[_Item], most: int) -> list[_Item]:
    """Picks at most `most` items (two or more), evenly spaced, with the first and the last."""
    if len(items) <= most:
        return list(items)
    return [items[index * (len(items) - 1) // (most - 1)] for index in range(most)]
