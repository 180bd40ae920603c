"""The geometry of a line chart. templates/games/history/_chart.html draws it."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from languages.formats import number
from languages.messages import t

_HEIGHT = 230
_LEFT, _RIGHT_MARGIN, _BOTTOM = 36, 16, _HEIGHT - 36
_PIN_SPACING = 30  # enough for a finger
_SEAT_NUDGE = 1.5  # so that level lines don't hide each other


class Series(NamedTuple):
    name: str
    points: Sequence[tuple[float, float]]
    seat: int | None = None


class Pin(NamedTuple):
    """A numbered link to the replay, above the chart, with a line down to `x`."""

    x: float
    step: int
    seat: int
    text: str


class _Curve(NamedTuple):
    seat: int | None
    points: str
    end: str


class _PlacedPin(NamedTuple):
    pin: Pin
    head: int
    foot: int


@dataclass(frozen=True)
class Chart:
    description: str
    x_label: str
    width: int
    top: int
    x_ticks: list[tuple[int, int | str]]  # a place, and the value there
    y_ticks: list[tuple[int, int]]
    curves: list[_Curve]
    pins: list[_PlacedPin]
    height, left, bottom = _HEIGHT, _LEFT, _BOTTOM

    @property
    def right(self) -> int:
        return self.width - _RIGHT_MARGIN


def line_chart(
    title: str,
    x_label: str,
    series: Sequence[Series],
    pins: Sequence[Pin] = (),
    width: int = 320,
    from_zero: bool = True,
) -> Chart:
    xs, ys = zip(*(point for each in series for point in each.points), strict=True)
    top, right = 50 if pins else 14, width - _RIGHT_MARGIN
    y_values = _round_values(0, max(*ys, 3)) if from_zero else _round_values(min(ys), max(ys))
    x_of = _scale(min(xs), max(xs), _LEFT, right)
    y_of = _scale(y_values[0], y_values[-1], _BOTTOM, top)
    curves = []
    for each in series:
        nudge = ((each.seat or 0) - (len(series) - 1) / 2) * _SEAT_NUDGE
        points = [f"{x_of(x)},{y_of(y) + nudge:g}" for x, y in each.points]
        curves.append(_Curve(each.seat, " ".join(points), points[-1]))
    feet = [x_of(pin.x) for pin in pins]
    return Chart(
        description=" ".join([f"{title}.", *map(_in_words, series)]),
        x_label=x_label,
        width=width,
        top=top,
        x_ticks=[(x_of(x), x) for x in _round_values(min(xs), max(xs)) if min(xs) <= x <= max(xs)],
        y_ticks=[(y_of(y), y) for y in y_values],
        curves=curves,
        pins=list(map(_PlacedPin, pins, _spaced_out(feet, right), feet)),
    )


def _in_words(series: Series) -> str:
    values = [y for _, y in series.points]
    first, last, most = (
        number(value, 1) if value % 1 else f"{value:g}"
        for value in (values[0], values[-1], max(values))
    )
    # Translators: A chart's line, read aloud: its first value, its last and its highest.
    return t(
        "{name}: from {first} to {last}, at most {most}.",
        name=series.name,
        first=first,
        last=last,
        most=most,
    )


def _scale(least: float, most: float, start: int, end: int) -> Callable[[float], int]:
    return lambda value: round(start + (value - least) / (most - least or 1) * (end - start))


def _round_values(least: float, most: float) -> range:
    """Up to six or so, one, two or five times a power of ten apart, that span these."""
    rough = max((most - least) / 5, 1)
    power = 10 ** int(math.log10(rough))
    gap = next(power * factor for factor in (1, 2, 5, 10) if power * factor >= rough)
    first = math.floor(least / gap) * gap
    return range(first, max(math.ceil(most / gap) * gap, first + gap) + 1, gap)


def _spaced_out(places: list[int], limit: int) -> list[int]:
    spaced = list(places)
    for index in range(1, len(spaced)):
        spaced[index] = max(spaced[index], spaced[index - 1] + _PIN_SPACING)
    for index in reversed(range(len(spaced))):
        spaced[index] = min(spaced[index], limit)
        limit = spaced[index] - _PIN_SPACING
    return spaced
