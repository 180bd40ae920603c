"""Lengths of time in words."""

from datetime import timedelta

_UNITS = {"day": timedelta(days=1), "hour": timedelta(hours=1), "minute": timedelta(minutes=1)}


def in_words(span: timedelta) -> str:
    """As in "1 day 4 hours": the largest unit, and the next unless that is 0."""
    counts: list[tuple[int, str]] = []
    for unit, length in _UNITS.items():
        count, span = divmod(max(span, timedelta(0)), length)
        if count or counts:
            counts.append((count, unit))
    words = (f"{count} {unit}{'s' * (count > 1)}" for count, unit in counts[:2] if count)
    return " ".join(words) or "under a minute"


def rounded_up(span: timedelta) -> timedelta:
    """The span, rounded up to a whole number of its largest unit, and a minute at least."""
    unit = next((each for each in _UNITS.values() if span >= each), _UNITS["minute"])
    return max(-(-span // unit), 1) * unit
