"""The part of a review that needs no bot: charts by round, turning points and luck."""

from collections.abc import Sequence
from typing import Any, NamedTuple, TypeVar

from games.drawing.charts import Chart, Pin, Series, line_chart
from games.engine.state import State
from games.history.logs import Log
from games.history.luck import Luck
from games.history.review.turning_points import TurningPoint, what_happened
from games.history.summaries import MEASURES, Notes, measured
from games.narration import Narrator
from languages.messages import t

_Item = TypeVar("_Item")

_MOST_ROUNDS_DRAWN = 120
_MOST_TURNING_POINTS = 6


class Figure(NamedTuple):
    title: str
    subtitle: str
    label: str
    chart: Chart
    rows: Sequence[tuple[int, Sequence[float]]]  # a round, and the values by seat
    turning_points: Sequence[TurningPoint] = ()  # pinned to the chart


class Overview(NamedTuple):
    state: State  # the latest
    figures: list[Figure]
    luck: list[Luck]


def overview_of(log: Log, with_turning_points: bool = True) -> Overview:
    """Reads only the steps that the stored notes don't cover."""
    notes, state = Notes.stored_for(log), log.start
    for entry in log.walk(min(notes.steps + 1, log.outline.length)):
        state = entry.after
        if entry.step > notes.steps:
            notes.add(entry)
    ends = dict(notes.rounds.items)
    if notes.round not in ends:
        ends[notes.round] = measured(state)
    drawn = spread(list(ends.items()), _MOST_ROUNDS_DRAWN)
    points = _turning_points(log.narrator, notes) if with_turning_points else []
    figures = []
    for place, measure in enumerate(MEASURES):
        title, subtitle, label = str(measure.title), str(measure.subtitle), str(measure.label)
        rows = [(number, values[place]) for number, values in drawn]
        series = [
            Series(name, [(number, values[seat]) for number, values in rows], seat)
            for seat, name in enumerate(log.names)
        ]
        pinned = [] if place else points
        pins = [Pin(each.round, each.step, each.seat, each.text) for each in pinned]
        chart = line_chart(label, t("Round"), series, pins)
        figures.append(Figure(title, subtitle, label, chart, rows, pinned))
    return Overview(state, figures, notes.luck)


def _turning_points(narrator: Narrator, notes: Notes) -> list[TurningPoint]:
    """Gives each time that someone went out, and conquests from all through the game."""
    conquests = spread(notes.conquests.items, _MOST_TURNING_POINTS - len(notes.decisive))
    return sorted(_told(narrator, each) for each in notes.decisive + conquests)


def _told(narrator: Narrator, moment: list[Any]) -> TurningPoint:
    step, number, _, events = moment
    seat = next(each for each in events if each["kind"] != "turn_ended")["seat"]
    return TurningPoint(step, number, seat, what_happened(narrator.at(step), seat, events))


def spread(items: Sequence[_Item], most: int) -> list[_Item]:
    """Picks at most `most` items (two or more), evenly spaced, with the first and the last."""
    if len(items) <= most:
        return list(items)
    return [items[index * (len(items) - 1) // (most - 1)] for index in range(most)]
