"""A whole game at a glance: how each side stood round by round, what turned it, and the luck."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple, TypeVar

from games.engine.outlook import expected_income
from games.engine.state import State
from games.history.charts import Chart, Pin, Series, line_chart
from games.history.logs import Entry, Log
from games.history.luck import Luck, count_luck
from games.narration import Narrator

_Item = TypeVar("_Item")

_MOST_ROUNDS_DRAWN = 120
_MOST_TURNING_POINTS = 9
_MOST_CONQUESTS_LISTED = 300

_MEASURES: dict[tuple[str, str], Callable[[State, int], float]] = {
    ("Islands", "Held as each round ended"): lambda state, seat: len(state.held_by(seat)),
    ("Armies", "On the map as each round ended"): lambda state, seat: sum(
        len(held.armies) for held in state.held_by(seat).values()
    ),
    ("Income", "Cards to be expected from islands in a round"): lambda state, seat: round(
        sum(expected_income(state, seat).values()), 1
    ),
}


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
    narrator = Narrator(log.start.board, log.names)
    luck = [Luck(seat, name) for seat, name in enumerate(log.names)]
    drawn = set(_spread(range(len(log.outline.rounds) + 1), _MOST_ROUNDS_DRAWN))
    state, ends, moments = log.start, {0: log.start}, []
    for entry in log.walk():
        state = entry.after
        if entry.before.round in drawn:
            ends[entry.before.round] = state
        count_luck(luck, entry)
        if moment := _moment(narrator, entry):
            moments.append(moment)
    decisive = [moment for moment in moments if moment.decisive]
    conquests = [moment for moment in moments if not moment.decisive]
    chosen = sorted(decisive + _spread(conquests, _MOST_TURNING_POINTS - len(decisive)))
    pins = [Pin(each.round, each.step, each.seat, each.text) for each in chosen]
    return Story(
        state=state,
        figures=[
            _figure(*titles, measure, ends, log.names, pins)
            for titles, measure in _MEASURES.items()
        ],
        turning_points=chosen,
        other_conquests=[each for each in conquests if each not in chosen][:_MOST_CONQUESTS_LISTED],
        luck=luck,
    )


def _moment(narrator: Narrator, entry: Entry) -> Moment | None:
    events = entry.events
    decisive = entry.after.out != entry.before.out or entry.after.phase == "over"
    if not decisive and not any(event["kind"] == "attacked" and event["won"] for event in events):
        return None
    lines = narrator.lines([each for each in events if each["kind"] != "turn_ended"], entry.actor)
    text = " ".join(map(str, lines))
    return Moment(entry.step, entry.before.round, lines[0].seat, text, decisive)


def _figure(
    title: str,
    subtitle: str,
    measure: Callable[[State, int], float],
    ends: dict[int, State],
    names: Sequence[str],
    pins: list[Pin],
) -> Figure:
    seats = range(len(names))
    rows = [(number, [measure(state, seat) for seat in seats]) for number, state in ends.items()]
    series = [
        Series(names[seat], [(number, values[seat]) for number, values in rows], seat)
        for seat in seats
    ]
    return Figure(title, subtitle, line_chart(f"{title} by round", "Round", series, pins), rows)


def _spread(items: Sequence[_Item], most: int) -> list[_Item]:
    """At most so many (two or more), evenly spaced, the first and last among them."""
    if len(items) <= most:
        return list(items)
    return [items[index * (len(items) - 1) // (most - 1)] for index in range(most)]
