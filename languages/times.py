"""Writes dates, times and lengths of time in the current language."""

import re
from datetime import date, datetime, timedelta, tzinfo

from babel.dates import parse_pattern
from django.utils import timezone

from languages.current import cache_by_language, current
from languages.messages import Message, t

DAY, HOUR, MINUTE = timedelta(days=1), timedelta(hours=1), timedelta(minutes=1)
STYLES = {
    "month": Message("MMMM y", context="date pattern"),
    "day": Message("d MMMM", context="date pattern"),
    "short_day": Message("d MMM", context="date pattern"),
    "weekday_day": Message("EEEE d MMMM", context="date pattern"),
    "date": Message("d MMMM y", context="date pattern"),
    "short_date": Message("d MMM y", context="date pattern"),
    "time": Message("HH:mm", context="date pattern"),
    "short_weekday_time": Message("EEE HH:mm", context="date pattern"),
    "day_time": Message("d MMMM, HH:mm", context="date pattern"),
    "short_day_time": Message("d MMM, HH:mm", context="date pattern"),
    "weekday_day_time": Message("EEEE d MMMM, HH:mm", context="date pattern"),
    "short_weekday_day_time": Message("EEE d MMM, HH:mm", context="date pattern"),
    "date_time": Message("d MMMM y, HH:mm", context="date pattern"),
    "short_date_time": Message("d MMM y, HH:mm", context="date pattern"),
}
# Translators: Stands for "d" in the other patterns on the first of a month, as in "d'er'".
_FIRST_DAY = Message("d", context="date pattern")
_UNITS = {
    DAY: Message("{count} day", "{count} days"),
    HOUR: Message("{count} hour", "{count} hours"),
    MINUTE: Message("{count} minute", "{count} minutes"),
}
_INFLECTED_UNITS = {
    DAY: Message("{count} day", "{count} days", context="after a preposition"),
    HOUR: Message("{count} hour", "{count} hours", context="after a preposition"),
    MINUTE: Message("{count} minute", "{count} minutes", context="after a preposition"),
}


class Moment(str):
    """A date or time in words, which a stored message can word again."""

    moment: date
    style: str


class Duration(str):
    """A length of time in words, which a stored message can word again."""

    span: timedelta

    @property
    def inflected(self) -> str:
        words = _in_words(self.span, _INFLECTED_UNITS)
        return words or t("under a minute", context="after a preposition")


def when(moment: date, style: str, zone: tzinfo | None = None) -> Moment:
    """`style` is one of STYLES; "+zone" after it names the zone, by default the reader's."""
    pattern, _, with_zone = style.partition("+")
    if isinstance(moment, datetime):
        local = timezone.localtime(moment, zone)
        text = _formatted(local.replace(second=0, microsecond=0, tzinfo=None), pattern)
        words = Moment(f"{text} {local.tzname()}" if with_zone else text)
    else:
        words = Moment(_formatted(moment, pattern))
    words.moment, words.style = moment, style
    return words


@cache_by_language(maxsize=4096)
def _formatted(moment: date, style: str) -> str:
    pattern = str(STYLES[style])
    if moment.day == 1:
        pattern = re.sub(r"(?<![\w'])d(?![\w'])", lambda _: str(_FIRST_DAY), pattern)
    return parse_pattern(pattern).apply(moment, current().locale)


def duration(span: timedelta) -> Duration:
    """As in "1 day 4 hours": the largest unit, and the next unless that is 0. Never rounded up."""
    words = Duration(_in_words(span, _UNITS) or t("under a minute"))
    words.span = span
    return words


def ago(moment: datetime) -> str:
    return t("{duration} ago", duration=duration(timezone.now() - moment))


def in_units(span: timedelta, units: dict[timedelta, Message]) -> str:
    return " ".join(_parts(span, units))


def _in_words(span: timedelta, units: dict[timedelta, Message]) -> str:
    parts = _parts(span, units)
    if len(parts) < 2:
        return "".join(parts)
    # Translators: A length of time in two units, as in "1 day 4 hours".
    return t("{larger} {smaller}", larger=parts[0], smaller=parts[1])


def _parts(span: timedelta, units: dict[timedelta, Message]) -> list[str]:
    counts: list[tuple[int, Message]] = []
    for length, unit in units.items():
        count, span = divmod(max(span, timedelta(0)), length)
        if count or counts:
            counts.append((count, unit))
    return [unit.filled(count=count) for count, unit in counts[:2] if count]


def rounded_up(span: timedelta) -> timedelta:
    """The span, rounded up to a whole number of its largest unit, and a minute at least."""
    unit = next((each for each in _UNITS if span >= each), MINUTE)
    return max(-(-span // unit), 1) * unit
