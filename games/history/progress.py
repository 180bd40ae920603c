"""The page that a very long game shows while its log is read, a stretch with each request."""

from datetime import timedelta

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from accounts.rate_limits import Limit, visitor_key
from games.history import summaries
from games.history.subject import Subject
from languages.messages import Message

_LONG_LOG = summaries.STRETCH
# The page asks again every 2 seconds.
_LONG_READS = Limit(
    "long-reviews",
    30,
    timedelta(minutes=1),
    Message("This game is very long to read."),
    per_process=True,
)


def while_indexing(request: HttpRequest, subject: Subject, tab: str) -> HttpResponse | None:
    if not (left := summaries.keep_index(subject.log)) or subject.game is None:
        return None
    if "X-Fragment" in request.headers:  # the open page says that it failed, and keeps its frame
        return HttpResponse(status=503, headers={"Retry-After": "2"})
    return _progress(request, subject, tab, subject.game.seq, left)


def while_taking_notes(request: HttpRequest, subject: Subject) -> HttpResponse | None:
    log = subject.log
    if waiting := while_indexing(request, subject, "review"):
        return waiting
    if summaries.unread(log) > _LONG_LOG:
        _LONG_READS.spend(visitor_key(request))
    if summaries.read_on(log):
        return None
    return _progress(request, subject, "review", log.outline.length, summaries.unread(log))


def _progress(
    request: HttpRequest, subject: Subject, tab: str, length: int, left: int
) -> HttpResponse:
    context = {"subject": subject, "tab": tab, "length": length, "read": length - left}
    return render(request, "games/history/progress.html", context)
