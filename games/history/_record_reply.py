"""A game's record as a download, for the page and the API alike."""

from datetime import timedelta

from django.contrib.auth.models import AnonymousUser
from django.http import HttpResponse, HttpResponseBase, StreamingHttpResponse

from accounts.models import User
from accounts.rate_limits import Limit
from games.history.export import record_in_pieces
from games.store.table import Table

_LONG_RECORDS = Limit(
    "long-records", 30, timedelta(hours=1), "You have downloaded many very long records."
)
_LONG = 6000  # entries


def needs_an_account(table: Table) -> bool:
    return table.game.seq > _LONG


def record_reply(table: Table, reader: User | AnonymousUser) -> HttpResponseBase:
    pieces = record_in_pieces(table)
    if not needs_an_account(table):
        return HttpResponse(b"".join(pieces), "application/json")
    _LONG_RECORDS.spend(reader)
    return StreamingHttpResponse(pieces, "application/json")
