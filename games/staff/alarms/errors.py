"""Notes the kinds of error that a process logs.

An error's text, a log's message and a request's path can each hold a secret, so none is read.
"""

import logging
import threading
from traceback import walk_tb

from django.db import InterfaceError, OperationalError

from games.models import Alarm

_OUR_PACKAGES = {"accounts", "clubs", "domination_site", "games", "languages", "web"}
_CALLS_SHOWN = 8
_DATABASE = "django.db"


class ErrorLog(logging.Handler):
    """Keeps errors in memory, since whoever logs one may be in a transaction that will fail."""

    def __init__(self) -> None:
        super().__init__(logging.ERROR)
        self.has_new_kind = threading.Event()
        self._known: set[str] = set()
        self._unsaved: dict[str, Alarm] = {}

    def emit(self, record: logging.LogRecord) -> None:
        # Django's security log is of bad requests, which anyone can send.
        if record.name.startswith("django.security") or not (alarm := _alarm_for(record)):
            return
        kind = str(alarm)
        self._unsaved.setdefault(kind, alarm).last_at = alarm.last_at
        if kind not in self._known:
            self._known.add(kind)
            self.has_new_kind.set()

    def drop_database_errors(self) -> None:
        for kind, alarm in self._unsaved.copy().items():
            if alarm.place == _DATABASE:
                del self._unsaved[kind]

    def save(self) -> None:
        for kind, alarm in self._unsaved.copy().items():
            Alarm.objects.bulk_create(
                [alarm],
                update_conflicts=True,
                unique_fields=["name", "place"],
                update_fields=["last_at"],
            )
            del self._unsaved[kind]


def _alarm_for(record: logging.LogRecord) -> Alarm | None:
    kind, _, traceback = record.exc_info or (None, None, None)
    if kind is None:
        return None
    calls = [
        (f"{frame.f_globals.get('__name__')}.{frame.f_code.co_name}", line)
        for frame, line in walk_tb(traceback)
    ]
    ours = [call for call in calls if call[0].partition(".")[0] in _OUR_PACKAGES] or calls
    trace = [f"{function}, line {line}" for function, line in ours[-_CALLS_SHOWN:]]
    if route := getattr(getattr(record, "request", None), "resolver_match", None):
        trace.insert(0, f"/{route.route}")  # the pattern, without the values in it
    place = ours[-1][0] if ours else record.name
    if issubclass(kind, InterfaceError | OperationalError):
        place = _DATABASE  # or one outage would be a new kind on every page
    return Alarm(name=kind.__name__[:200], place=place[:200], is_error=True, trace="\n".join(trace))
