"""Checks the status from a thread in every process, so that any one can report the others."""

import logging
import sqlite3
import threading
from contextlib import closing, suppress
from datetime import datetime, timedelta

from django.conf import settings
from django.core.cache import cache
from django.db import Error, InterfaceError, OperationalError, connection
from django.db.models import F, Q
from django.utils import timezone

from accounts.rate_limits import Limit
from games.models import Alarm
from games.notices.status import channel_statuses
from games.staff.alarms.errors import ErrorLog
from games.staff.alarms.mail import mail_alarms, staff_addresses
from games.staff.status import all_problems, site_status

logger = logging.getLogger(__name__)

_LOOK_EVERY_SECONDS = 60
_LASTING = timedelta(seconds=90)  # so that a restart is no alarm
_PROBLEM_FORGOTTEN_AFTER = timedelta(hours=1)
_ERROR_FORGOTTEN_AFTER = timedelta(days=30)
# Both count for the whole site, so whichever process comes first does the work.
_CHECKS = Limit("status-checks", 1, timedelta(seconds=50))
_MAILS = Limit("alarm-mails", 1, timedelta(minutes=15))
_OUTAGE_KEY = "database-alarm"
_CACHE_FAILURES = (sqlite3.Error, OSError)  # A full disk stops it. Then each process writes once.


def start_watching() -> None:
    """Call it once in each process that lasts, after any fork."""
    watch = Watch()
    logging.getLogger().addHandler(watch.errors)
    threading.Thread(target=watch.run, name="watch", daemon=True).start()


class Watch:
    def __init__(self) -> None:
        self.errors = ErrorLog()
        self._addresses: list[str] = []  # kept for when the database can't give them
        self._down_since: datetime | None = None
        self._outage_is_told = False

    def run(self) -> None:
        with suppress(Error):
            self._addresses = staff_addresses()
        while True:
            connection.close()
            self.errors.has_new_kind.wait(_LOOK_EVERY_SECONDS)
            self.errors.has_new_kind.clear()
            try:
                self.look()
            except Exception:
                logger.exception("The status could not be checked")

    def look(self) -> None:
        try:
            self._addresses = staff_addresses()
            if self._outage_has_lasted():
                self._record_outage()
            self.errors.save()
            if _CHECKS.allows("site"):
                _check_status()
            self._mail_what_is_new()
        except Error:  # also a database that is read-only, damaged or emptied
            self._report_outage()
        else:
            self._down_since, self._outage_is_told = None, False

    def _mail_what_is_new(self) -> None:
        lasted = Q(last_at__gte=F("first_at") + _LASTING)
        new = Alarm.objects.filter(Q(is_error=True) | lasted, mailed_at=None).order_by("first_at")
        if not (self._addresses and new.exists() and _MAILS.allows("site")):
            return
        if (alarms := list(new)) and mail_alarms(self._addresses, alarms):
            new.filter(pk__in=[alarm.pk for alarm in alarms]).update(mailed_at=timezone.now())

    def _outage_has_lasted(self) -> bool:
        return self._down_since is not None and timezone.now() - self._down_since >= _LASTING

    def _anyone_told_of_outage(self) -> bool:
        with suppress(*_CACHE_FAILURES):
            self._outage_is_told |= cache.get(_OUTAGE_KEY) == "told"
        return self._outage_is_told

    def _report_outage(self) -> None:
        self._down_since = self._down_since or timezone.now()
        if not (self._outage_has_lasted() and self._addresses):
            return
        if not self._anyone_told_of_outage():
            with suppress(*_CACHE_FAILURES):
                if not cache.add(_OUTAGE_KEY, "telling", _MAILS.per.total_seconds()):
                    return
            alarm = Alarm(name="database", first_at=self._down_since)
            self._outage_is_told = mail_alarms(self._addresses, [alarm])
        if self._outage_is_told:
            with suppress(*_CACHE_FAILURES):
                cache.set(_OUTAGE_KEY, "told", _PROBLEM_FORGOTTEN_AFTER.total_seconds())

    def _record_outage(self) -> None:
        """Keeps an outage that nobody could mail, in place of the errors that it caused."""
        self.errors.drop_database_errors()
        if not self._anyone_told_of_outage():
            Alarm.objects.get_or_create({"first_at": self._down_since}, name="database")


def _redis_answers() -> bool:
    import redis  # slow to import, and most sites have none

    client = redis.Redis.from_url(settings.REDIS_URL, socket_connect_timeout=5, socket_timeout=5)
    with suppress(redis.RedisError), closing(client):
        return bool(client.ping())
    return False


def _check_status() -> None:
    try:
        failing = all_problems(site_status(), channel_statuses())
    except (InterfaceError, OperationalError):
        raise
    except Exception:  # It becomes an alarm itself, and must not hold back the others.
        logger.exception("The status could not be read")
        return
    if settings.REDIS_URL and not _redis_answers():
        failing = [*failing, "redis"]  # The site works round it, so the status doesn't fail.
    now, problems = timezone.now(), Alarm.objects.filter(is_error=False)
    for name in failing:
        problems.update_or_create({"last_at": now}, name=name)
    problems.exclude(name__in=failing).filter(last_at__lt=F("first_at") + _LASTING).delete()
    # One that could not be mailed waits for the mail server, as long as an error does.
    problems.filter(last_at__lt=now - _PROBLEM_FORGOTTEN_AFTER).exclude(mailed_at=None).delete()
    Alarm.objects.filter(last_at__lt=now - _ERROR_FORGOTTEN_AFTER).delete()
