"""Pages that start at a row and not at a count, so that the last costs what the first does."""

import re
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from typing import Any, NamedTuple, Self

from django.db.models import Q, QuerySet

from games.engine.errors import Malformed

_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_TICK = timedelta(microseconds=1)


@dataclass(frozen=True)
class Cursor:
    """The row at which a page starts, so that the last page costs what the first does."""

    at: datetime
    game_id: str

    def __str__(self) -> str:
        return f"{(self.at - _EPOCH) // _TICK}-{self.game_id}"

    @classmethod
    def read(cls, text: str) -> Self:
        match = re.fullmatch(r"([0-9]{1,17})-([0-9a-z]{1,16})", text)
        if not match:
            raise Malformed("That link to a further page is damaged.")
        return cls(_EPOCH + int(match[1]) * _TICK, match[2])


START = Cursor(_EPOCH, "0")


class Page(NamedTuple):
    """A page of games, newest first. `newer` and `older` are where the pages beside it begin."""

    game_ids: list[str]
    newer: Cursor | None
    older: Cursor | None


def page_of(
    rows: QuerySet[Any],
    fields: tuple[str, str],
    size: int,
    before: Cursor | None = None,
    after: Cursor | None = None,
) -> Page:
    """Gives one page of the rows.

    `fields` name each row's time and its game's id. `after=START` gives the last page.
    """
    time, game = fields
    cursor, sign, beyond = (after, "", "gt") if after else (before, "-", "lt")
    if cursor:
        # The first condition is implied by the second, but only it can bound an index scan.
        rows = rows.filter(**{f"{time}__{beyond}e": cursor.at}).filter(
            Q(**{f"{time}__{beyond}": cursor.at}) | Q(**{f"{game}__{beyond}": cursor.game_id})
        )
    found = rows.order_by(sign + time, sign + game).values_list(time, game)[: size + 1]
    shown = [Cursor(*row) for row in found][:size]
    if not shown:
        return Page([], None, None)
    ahead = shown[-1] if len(found) > size else None
    behind = shown[0] if cursor not in (None, START) else None
    ids = [row.game_id for row in shown]
    return Page(ids[::-1], ahead, behind) if after else Page(ids, behind, ahead)
