"""Limits how often something is done in a window, which opens with the first try.

Counts live in the database: every process shares them, they hold while Redis is down, and a
transaction that rolls back gives back what it spent.
"""

import time
from dataclasses import dataclass
from datetime import timedelta
from ipaddress import IPv6Address, IPv6Network, ip_address

from allauth.account.adapter import get_adapter
from django.core.cache.backends.locmem import LocMemCache
from django.db import connection
from django.http import HttpRequest
from django.utils.crypto import salted_hmac

from accounts.models import RateCount, User
from languages.messages import Message, t
from languages.times import duration, rounded_up

# One statement, so that racing requests each count. PostgreSQL and SQLite read it alike.
_COUNT = """
    INSERT INTO accounts_ratecount AS old ("key", "count", "ends") VALUES (%(key)s, 1, %(ends)s)
    ON CONFLICT ("key") DO UPDATE SET
        "count" = CASE WHEN old."ends" <= %(now)s THEN 1 ELSE old."count" + 1 END,
        "ends" = CASE WHEN old."ends" <= %(now)s THEN %(ends)s ELSE old."ends" END
    RETURNING "count", "ends"
"""
_TOO_MANY = Message("That was too many tries.")
_NETWORK_IS_BUSY = Message("Guests on your network have done that too often.")
counts_in_memory = LocMemCache("rate-limits", {"OPTIONS": {"MAX_ENTRIES": 10_000}})


class RateLimited(Exception):
    """A limit was passed. The text is for the player, and uncaught it gives a 429 page."""

    def __init__(self, message: str | Message, retry_after: int) -> None:
        if retry_after > 10:
            wait = duration(rounded_up(timedelta(seconds=retry_after)))
            advice = t("Try again in {duration}.", duration=wait)
        else:
            advice = t("Try again in a moment.")
        super().__init__(f"{message} {advice}")
        self.retry_after = retry_after


@dataclass(frozen=True)
class Limit:
    name: str
    times: int
    per: timedelta
    message: str | Message = _TOO_MANY  # plain text only for the API
    # For limits so high that a write per request would cost more than the work they guard.
    per_process: bool = False
    # For all the guests of one network, where a room full of people needs more than `times`.
    a_network: int | None = None

    def spend(self, key: object) -> None:
        """Counts one use by `key` (a User, `visitor_key`, ...) or raises RateLimited.

        Guests cost nothing to make, so a guest's use counts for their network too.
        """
        self._count(key.pk if isinstance(key, User) else key, self.times, self.message)
        if isinstance(key, User) and key.network:
            self._count(f"guests-{key.network}", self.a_network or self.times, _NETWORK_IS_BUSY)

    def allows(self, key: object) -> bool:
        """Works like `spend`, but returns False where that raises."""
        try:
            self.spend(key)
        except RateLimited:
            return False
        return True

    def _count(self, key: object, most: int, message: str | Message) -> None:
        now, seconds = int(time.time()), int(self.per.total_seconds())
        count_use = self._count_in_memory if self.per_process else self._count_in_database
        count, ends = count_use(key, now, seconds)
        if count > most:
            raise RateLimited(message, ends - now)

    def _count_in_database(self, key: object, now: int, seconds: int) -> tuple[int, int]:
        with connection.cursor() as cursor:
            row: dict[str, str | int] = {
                "key": f"{self.name}:{hashed(key)}",
                "now": now,
                "ends": now + seconds,
            }
            cursor.execute(_COUNT, row)
            count, ends = cursor.fetchone()
        return count, ends

    def _count_in_memory(self, key: object, now: int, seconds: int) -> tuple[int, int]:
        ends = now - now % seconds + seconds
        name = f"{self.name}:{key}:{ends}"
        counts_in_memory.add(name, 0, timeout=seconds + 60)
        return counts_in_memory.incr(name), ends


def hashed(key: object) -> str:
    """Returns a keyed hash, for storing what is only compared, such as an address."""
    return salted_hmac("rate-limit", ascii(key), algorithm="sha256").hexdigest()[:32]


def visitor_key(request: HttpRequest) -> str:
    """Returns the caller's network address, as seen through trusted proxies; for IPv6, its /64."""
    address = ip_address(get_adapter(request).get_client_ip(request))
    if isinstance(address, IPv6Address):
        return str(address.ipv4_mapped or IPv6Network((int(address), 64), strict=False))
    return str(address)


def forget_ended_windows() -> None:
    RateCount.objects.filter(ends__lte=time.time()).delete()
