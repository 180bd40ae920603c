"""Keeps a message as JSON, to be worded for whoever reads it.

The English text is its key, so a row from before a rewording shows in English. That suits notices,
which last a month. What is kept for good stores a kind and its values instead.
"""

from datetime import date, datetime, timedelta
from typing import Any

from languages.messages import Message, Name, t
from languages.times import Duration, Moment, duration, when


def stored(value: Any) -> Any:
    """Takes a message, plain text, or a list of them. Values may be names, dates and durations."""
    match value:
        case Message(text=text, plural=plural, context=context, values=values):
            values = {name: stored(each) for name, each in values.items()}
            return {"text": text, "plural": plural, "context": context, "values": values}
        case Name(message=message):
            return stored(message)
        case Duration(span=span):
            return {"seconds": span.total_seconds()}
        case Moment(moment=moment, style=style):
            kind = "moment" if isinstance(moment, datetime) else "day"
            return {kind: moment.isoformat(), "style": style}
        case list():
            return [stored(each) for each in value]
    return value


def worded(value: Any) -> str:
    """Words what `stored` gave, in the current language and time zone. A list is of sentences."""
    if isinstance(value, list):
        return " ".join(filter(None, map(worded, value)))
    return str(_read(value))


def _read(value: Any) -> Any:
    match value:
        case {"text": text, "plural": plural, "context": context, "values": values}:
            return t(text, plural, context=context, **{k: _read(v) for k, v in values.items()})
        case {"seconds": seconds}:
            return duration(timedelta(seconds=seconds))
        case {"moment": moment, "style": style}:
            return when(datetime.fromisoformat(moment), style)
        case {"day": day, "style": style}:
            return when(date.fromisoformat(day), style)
        case list():
            return [_read(each) for each in value]
    return value
