"""Sets the one order in which every transaction takes its locks, so that none deadlocks.

An UPDATE or a DELETE locks its rows too. A row that is held already, or that the transaction made,
can be used at any time. So work that would go back up the list first calls `lock_ahead`.
Any other table's rows are written under the lock of the game, club or user that they belong to.

`tests/support/lock_order.py` fails any test in which a transaction breaks the order.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from enum import IntEnum
from typing import Any

from django.db import connection, transaction
from django.db.models import Model, Q, QuerySet

from accounts.models import User


class SiteLock(IntEnum):
    """Locks for things that have no row to lock."""

    NAMES = 0x6E616D65
    MATCHING = 0x4D415443


# Deleting a row, or changing a unique column such as a user's name, holds up the commit of anyone
# who has pointed a foreign key at it. A Target is exempt: whoever points at one holds it first.
SHUTTING_OUT = "deleting or renaming a row that others point at"
_OLDEST_FIRST = ("created_at", "id")

# With each table, the order of its rows.
ORDER: dict[str | SiteLock, tuple[str, ...]] = {
    "accounts.InboxState": (),
    "games.Heartbeat": (),
    SiteLock.NAMES: (),
    SiteLock.MATCHING: (),
    "clubs.Club": _OLDEST_FIRST,
    "games.Game": _OLDEST_FIRST,
    "clubs.Tournament": _OLDEST_FIRST,
    "accounts.User": ("id",),
    "games.Career": ("user_id",),
    "games.Target": (),
    SHUTTING_OUT: (),
    "accounts.RateCount": (),
    "accounts.MailServerState": (),
}

Rows = QuerySet[Any]

# Each app says what it may write when these users' accounts change.
account_rows: list[Callable[[Sequence[int]], Iterable[Rows]]] = []


def lock_site(name: SiteLock) -> None:
    if connection.vendor == "postgresql":  # SQLite has one writer at a time as it is.
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_advisory_xact_lock(%s)", [name.value])


def lock_ahead(*wanted: Rows) -> list[Any]:
    """Holds the rows, of any tables, until the caller's transaction ends. Gives their ids."""
    return [pk for _, pk in lock_in_order(wanted)]


def lock_accounts(*users: User) -> None:
    """Locks all that closing, merging or confirming accounts may write. Call it first."""
    ids = [user.pk for user in users]
    wanted = [with_their_guests(*ids), *(rows for find in account_rows for rows in find(ids))]
    while True:
        with transaction.atomic():
            held = set(lock_in_order(wanted))
            if all(held.issuperset(_ids(rows)) for rows in wanted):
                return
            # They joined something while this waited. Letting go is the only way back up the list.
            transaction.set_rollback(True)


def with_their_guests(*user_ids: int) -> QuerySet[User]:
    """Finds the users, and the guests who signed up as them, whom ending credentials writes to."""
    return User.objects.filter(Q(pk__in=user_ids) | Q(signed_up_as__in=user_ids))


def lock_in_order(wanted: Sequence[Rows]) -> Iterator[tuple[type[Model], Any]]:
    for label, order in ORDER.items():
        if same := [rows for rows in wanted if rows.model._meta.label == label]:
            model = same[0].model
            first, *others = (rows.values("pk").order_by() for rows in same)
            rows = model._default_manager.filter(pk__in=first.union(*others) if others else first)
            # NO KEY: rows that only point at these needn't wait.
            yield from _ids(rows.order_by(*order).select_for_update(no_key=True))


def _ids(rows: Rows) -> list[tuple[type[Model], Any]]:
    return [(rows.model, pk) for pk in rows.values_list("pk", flat=True)]
